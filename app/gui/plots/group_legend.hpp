#pragma once

#include "app/model/view_data.hpp"
#include "widgets/chrome/legend.hpp"

namespace warplens::gui {

/// These take the number of groups for the rows in none.
QString groupName(const model::GroupList& groups, std::size_t group);
QColor groupColor(const model::GroupList& groups, std::size_t group);

/// An entry for each group, whose key is the condition that selects it. If it is known that none
/// of the rows in no group are drawn, they get no entry.
std::vector<widgets::Legend::Entry> groupLegend(const model::GroupList& groups, bool withSizes,
                                                std::optional<Index> drawnOfRest = {});

}  // namespace warplens::gui
