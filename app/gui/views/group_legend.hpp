#pragma once

#include "compute/groups/groups.hpp"
#include "widgets/chrome/legend.hpp"

namespace warplens::gui {

/// These take the number of groups for the rows in none.
QString groupName(const Groups& groups, std::size_t group);
QColor groupColor(const Groups& groups, std::size_t group);

/// An entry for each group, whose key is the condition that selects it.
std::vector<widgets::Legend::Entry> groupLegend(const Groups& groups, bool withSizes);

}  // namespace warplens::gui
