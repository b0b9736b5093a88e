// From the engine's answers to what a scatter plot shows.
#pragma once

#include "widgets/plots/scatter_plot.hpp"

namespace warplens::gui {

/// Takes the markers or the density out of the answer.
widgets::ScatterPicture takePicture(model::ScatterAnswer& answer, const QImage& backdrop);

std::vector<widgets::Legend::Entry> legendOf(const model::ScatterAnswer& answer,
                                             const widgets::ScatterPicture& picture);

std::vector<widgets::Plot::EdgeNote> edgeNotesOf(const model::ScatterAnswer& answer);

/// Gives the text of a tool tip.
QString describe(const model::NearestRow& row, bool hasSelection);

}  // namespace warplens::gui
