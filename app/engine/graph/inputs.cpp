#include "app/engine/graph/inputs.hpp"

#include <format>

#include "app/analyses/support/describe.hpp"
#include "app/analyses/volumes/support/segmenting.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/components/measure.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/rows/gather.hpp"

namespace warplens::engine {
namespace {

using analyses::Value;

void appendColumn(JoinedTable& joined, Column column, const std::string& name, Key key,
                  std::optional<model::NodeId> maker) {
  column.name = name;
  model::ColumnInfo& info = joined.columns.emplace_back(analyses::describeColumn(column));
  info.key = key;
  info.maker = maker;
  joined.table.columns.push_back(std::move(column));
}

Value selectedObjects(const Executor& executor, const JoinedTable& joined, const Plan::Reading& reading) {
  const std::optional<analyses::VoxelLabels>& objects = joined.base->objects;
  if (!objects) throw Error("these rows are not of objects");
  const Selection selection =
      selectRows(executor, joined.table, {reading.where.empty() ? "true" : reading.where});
  const Mask mask = maskOfSelected(executor, std::get<Labeling>(objects->content), selection);
  if (reading.port.output == model::Port::selectedSurface)
    return analyses::surfaceMaker(objects->volume, mask, objects->connectivity)(executor);
  return analyses::Foreground::of(executor, *objects).withMask(executor, mask);
}

/// Gives whether the table has every column that is named. If not, the analysis is to say what there is
/// instead.
bool requireNamedColumns(const model::Document& document, const TableLayout& layout,
                         const std::set<std::string>& names, const Table& table) {
  bool hasAll = true;
  for (const std::string& name : names) {
    if (table.find(name) != nullptr) continue;
    hasAll = false;
    if (const auto maker = layout.makers.find(name); maker != layout.makers.end()) {
      throw Error(std::format("column \"{}\" is missing, because {} has not made it", name,
                              document.at(maker->second).descriptor().title));
    }
  }
  return hasAll;
}

}  // namespace

Key JoinedTable::keyOfColumns(const std::set<std::string>& names) const {
  KeyBuilder builder;
  builder.add(base->key());
  for (const model::ColumnInfo& column : columns) {
    if (names.contains(column.name)) builder.add(column.name).add(column.key);
  }
  return builder.key();
}

Key JoinedTable::key() const {
  KeyBuilder builder;
  builder.add(base->key());
  for (const model::ColumnInfo& column : columns) builder.add(column.name).add(column.key);
  return builder.key();
}

JoinedTable joinColumns(const TableLayout& layout, ComputedPtr base, const std::vector<model::NodeId>& steps,
                        const ResultOf& resultOf, const std::set<std::string>* only) {
  const auto& own = std::get<Table>(base->result.output);
  JoinedTable joined{.table = {.transposed = own.transposed}, .base = std::move(base)};
  const Key baseKey = joined.base->key();
  for (std::size_t i = 0; i < own.columns.size(); ++i) {
    const std::string& name = layout.ownNames[i];
    if (only == nullptr || only->contains(name))
      appendColumn(joined, own.columns[i], name, keyOf(baseKey, i), {});
  }
  for (const model::NodeId step : steps) {
    const ComputedPtr made = resultOf(step);
    if (made == nullptr || made->dataKey != baseKey) continue;
    const std::vector<Column>& columns = std::get<analyses::AddedColumns>(made->result.output).columns;
    const std::vector<std::string>& names = layout.steps.at(step).names;
    for (std::size_t i = 0; i < std::min(columns.size(), names.size()); ++i) {
      if (only == nullptr || only->contains(names[i]))
        appendColumn(joined, columns[i], names[i], keyOf(made->key(), i), step);
    }
  }
  // A table tells how many rows it has by its first column.
  if (joined.columns.empty() && !own.columns.empty())
    appendColumn(joined, own.columns.front(), layout.ownNames.front(), keyOf(baseKey, std::size_t{0}), {});
  return joined;
}

Source sourceOf(const model::Document& document, const Plan& plan, const Plan::Reading& reading,
                const ResultOf& resultOf) {
  const std::string& output = reading.port.output;
  if (!reading.table) {
    const ComputedPtr made = resultOf(reading.port.node);
    return {keyOf(made->key(), output),
            [made, output](const Executor& executor) { return made->output(executor, output); }};
  }

  const TableLayout& layout = plan.layouts().at(*reading.table);
  const ComputedPtr base = resultOf(*reading.table);
  JoinedTable joined =
      joinColumns(layout, base, reading.columnSteps, resultOf, reading.readsAll ? nullptr : &reading.names);
  if (!requireNamedColumns(document, layout, reading.names, joined.table))
    joined = joinColumns(layout, base, reading.columnSteps, resultOf);
  const bool isOfVoxels = output == model::Port::selectedMask || output == model::Port::selectedSurface;
  const Key key = keyOf(joined.key(), isOfVoxels ? output : "", reading.where);
  return {key, [joined = std::move(joined), reading, isOfVoxels](const Executor& executor) {
            return isOfVoxels ? selectedObjects(executor, joined, reading)
                              : rowsWhere(executor, joined.table, reading.where);
          }};
}

Table rowsWhere(const Executor& executor, const Table& table, const std::string& condition) {
  if (condition.empty()) return table;
  return gather(executor, table, positionsOfOnes(executor, selectRows(executor, table, {condition}).flags));
}

}  // namespace warplens::engine
