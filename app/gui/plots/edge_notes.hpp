#pragma once

#include "widgets/plots/plot.hpp"

namespace warplens::gui {

/// Takes the counts of the rows below and above a range. Each note's key is the condition that selects them.
std::vector<widgets::Plot::EdgeNote> edgeNotesOf(const model::ColumnInfo& column, Interval range,
                                                 Qt::Orientation along, std::array<Index, 2> counts);

}  // namespace warplens::gui
