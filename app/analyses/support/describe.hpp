// From data on the device to the values that stand for it in the window and in reports.
#pragma once

#include "app/model/node_state.hpp"
#include "compute/groups/groups.hpp"

namespace warplens::analyses {

/// It has no key or maker, and does not name the categories.
model::ColumnInfo describeColumn(const Column& column);

/// Of a column with a great many, it names only some of those in and around the range.
model::Categories categoriesOf(const Column& column, std::optional<Interval> visible = {});

model::GroupList describeGroups(const Groups& groups);

/// Takes a column on the host. Integers are exact, and times are ISO 8601 text.
model::Json cellAsJson(const Column& column, Index row);

/// Gives a table on the host as a person reads it.
model::TextGrid readableGrid(const Table& table);

}  // namespace warplens::analyses
