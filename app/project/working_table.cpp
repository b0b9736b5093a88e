#include "app/project/working_table.hpp"

#include "app/project/run_step.hpp"
#include "app/project/step_inputs.hpp"
#include "base/error.hpp"
#include "base/expression/syntax.hpp"

namespace warplens::project {

ColumnNames WorkingTable::setAdded(StepId step, const std::vector<Column>& columns,
                                   const ColumnNames& renamed) {
  // Other columns keep the names that they have, which other steps and views know them by.
  whole_ = without({step});
  std::erase_if(makers_, [step](const auto& entry) { return entry.second == step; });

  const auto later =
      std::ranges::find_if(whole_.columns, [&](const Column& column) { return makerOf(column.name) > step; });
  const auto place = later - whole_.columns.begin();
  const auto before = std::ssize(whole_.columns);
  ColumnNames differing;
  for (const Column& column : columns) {
    Column named = column;
    if (renamed.contains(column.name)) named.name = renamed.at(column.name);
    whole_.append(std::move(named));
    const std::string& given = whole_.columns.back().name;
    makers_[given] = step;
    if (given != column.name) differing[column.name] = given;
  }
  std::rotate(whole_.columns.begin() + place, whole_.columns.begin() + before, whole_.columns.end());
  return differing;
}

bool WorkingTable::hasAll(const std::set<std::string>& columns) const {
  return std::ranges::all_of(columns,
                             [this](const std::string& name) { return whole_.find(name) != nullptr; });
}

std::optional<StepId> WorkingTable::makerOf(const std::string& column) const {
  const auto found = makers_.find(column);
  return found == makers_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> WorkingTable::columnsMadeBy(StepId step) const {
  std::vector<std::string> names;
  for (const Column& column : whole_.columns) {
    if (makerOf(column.name) == step) names.push_back(column.name);
  }
  return names;
}

Table WorkingTable::without(const std::set<StepId>& steps) const {
  Table table = whole_;
  std::erase_if(table.columns, [&](const Column& column) {
    const auto maker = makerOf(column.name);
    return maker && steps.contains(*maker);
  });
  return table;
}

Table WorkingTable::inputOf(const Document& document, StepId step) const {
  std::set<StepId> downstream{step};
  const auto isDownstream = [&](const std::string& column) {
    const auto maker = makerOf(column);
    return maker && downstream.contains(*maker);
  };
  for (bool grew = true; std::exchange(grew, false);) {
    for (const auto& [column, maker] : makers_) {
      if (std::ranges::any_of(columnsNamedBy(document.at(maker)), isDownstream))
        grew |= downstream.insert(maker).second;
    }
  }
  return without(downstream);
}

void WorkingTable::refuseCircle(const Document& document, StepId step) const {
  const Table input = inputOf(document, step);
  for (const std::string& name : columnsNamedBy(document.at(step))) {
    if (!makerOf(name) || input.find(name) != nullptr) continue;
    if (expression::namesIn(document.at(step).where).contains(name)) {
      throw ParameterError(
          "where", std::format("the selection uses \"{}\", which comes from this analysis. To analyse "
                               "these rows, choose Selection, then Open as a Table",
                               name));
    }
    throw Error(std::format("column \"{}\" comes from this analysis, so it cannot be used in it", name));
  }
}

}  // namespace warplens::project
