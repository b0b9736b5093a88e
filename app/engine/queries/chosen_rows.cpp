// Turns the rows that are chosen in a grid into text for the clipboard, or into a condition.
#include <format>

#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/key_conditions.hpp"
#include "app/engine/queries/rows.hpp"
#include "app/model/conditions.hpp"
#include "base/clipboard_text.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "compute/rows/across.hpp"
#include "compute/rows/gather.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::engine {
namespace {

std::string clipboardText(const Table& table, bool guardsFormulas) {
  std::string text =
      joinWith("\t", table.columns,
               [&](const Column& column) { return clipboardField(column.name, guardsFormulas); }) +
      '\n';
  for (Index row = 0; row < table.rows(); ++row) {
    text += joinWith("\t", table.columns, [&](const Column& column) {
      return clipboardField(formatCell(column, row), guardsFormulas && column.kind == ColumnKind::text);
    });
    text += '\n';
  }
  return text;
}

std::string conditionOfKeys(const Executor& executor, const ListedRows& list,
                            const model::ChosenRowsQuery& query) {
  std::vector<Index> places;
  for (const auto& [first, end] : query.ranges) {
    const Index room = analyses::mostKeysInCondition + 1 - std::ssize(places);
    std::ranges::copy(list.places(first, std::min(end, first + room)), std::back_inserter(places));
  }
  Table keys;
  std::vector<std::string> subjects;
  for (const auto& [column, subject] : query.keys) {
    keys.append(analyses::namedColumn(list.table(), column, ""));
    subjects.push_back(subject);
  }
  return analyses::keysCondition(fetchRows(executor, keys, places), subjects);
}

void requireRoomOnClipboard(const model::ChosenRowsQuery& query, const Table& table) {
  constexpr Index mostCells = 5'000'000;
  Index rows = 0;
  for (const auto& [first, end] : query.ranges) rows += end - first;
  if (rows <= mostCells / std::ssize(table.columns)) return;
  throw Error(std::format(
      "nothing was copied, because {} have more than the {} that the clipboard takes; export them instead",
      formatCount(rows, "row"), formatCount(mostCells, "cell")));
}

}  // namespace

model::ChosenRowsQuery::Answer answer(const QueryContext& context, const model::ChosenRowsQuery& query) {
  using Form = model::ChosenRowsQuery::Form;
  const ListedRows list(context, query.list);
  if (query.form == Form::keys) return conditionOfKeys(context.executor, list, query);
  if (query.form != Form::labels) requireRoomOnClipboard(query, list.table());
  std::vector<Index> places;
  for (const auto& [first, end] : query.ranges)
    std::ranges::copy(list.places(first, end), std::back_inserter(places));
  if (query.form != Form::labels)
    return clipboardText(fetchRows(context.executor, list.table(), places), query.form == Form::guardedCells);
  const Table rows = fetchRows(context.executor, {{list.table().columns.front()}}, places);
  for (Index row = 0; Index& place : places) place = rows.columns.front().values.view().stored<Index>(row++);
  return model::labelsCondition(std::move(places));
}

}  // namespace warplens::engine
