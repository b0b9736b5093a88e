#include "app/analyses/support/key_conditions.hpp"

#include <format>
#include <map>

#include "app/model/conditions.hpp"
#include "base/error.hpp"
#include "base/expression/syntax.hpp"
#include "base/expression/tokens.hpp"
#include "base/format.hpp"
#include "base/words.hpp"

namespace warplens::analyses {
namespace {

std::string literalAt(const Column& column, Index row) {
  if (column.values.type() != ScalarType::float32)
    return model::literalOf(column.kind, formatCell(column, row));
  const double value = column.values.view().value(row);
  return std::isnan(value) ? "" : model::literalOf(column.kind, std::format("{}", value));
}

/// Gives the condition on the first `count` keys of a row.
std::string leadingKeysCondition(const Table& keys, const std::vector<std::string>& subjects, Index row,
                                 std::size_t count) {
  std::vector<std::string> tests;
  tests.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    tests.push_back(model::oneOfCondition(subjects[i], {literalAt(keys.columns[i], row)}));
  return joinWith(" and ", tests);
}

}  // namespace

std::string keysCondition(const Table& keys, const std::vector<std::string>& subjects) {
  if (subjects.empty()) return "true";
  // Each row is tested against every one of these, but searches for its last key.
  constexpr std::size_t mostLeadingKeys = 400;
  std::map<std::string, std::vector<std::string>> lastKeys;
  for (Index row = 0; row < keys.rows(); ++row) {
    lastKeys[leadingKeysCondition(keys, subjects, row, subjects.size() - 1)].push_back(
        literalAt(keys.columns.back(), row));
  }
  if (keys.rows() > mostKeysInCondition || lastKeys.size() > mostLeadingKeys)
    throw Error("these are too many groups to select their rows; join them back, and select there");

  const auto conditionOfEntry = [&](const auto& entry) {
    return model::combine(entry.first, model::Combine::intersect,
                          model::oneOfCondition(subjects.back(), entry.second));
  };
  return lastKeys.empty() ? "false" : joinWith(" or ", lastKeys, conditionOfEntry);
}

std::vector<std::string> conditionOfEachRow(const Table& rows, const std::vector<std::string>& keyColumns) {
  std::vector<std::string> subjects(keyColumns.size());
  std::ranges::transform(keyColumns, subjects.begin(), expression::quoteName);
  std::vector<std::string> conditions(rows.rows());
  for (Index row = 0; row < rows.rows(); ++row)
    conditions[row] = leadingKeysCondition(rows, subjects, row, subjects.size());
  return conditions;
}

}  // namespace warplens::analyses
