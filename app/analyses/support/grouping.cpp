#include "app/analyses/support/grouping.hpp"

#include "app/analyses/support/columns.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {

std::vector<expression::Item> itemsOf(const Json& parameters, const std::string& parameter) {
  return expression::splitList({optionalAt<std::string>(parameters, parameter).value_or(""), parameter});
}

Column evaluateKey(const Executor& executor, const Table& table, const expression::Item& key,
                   const std::string& parameter) {
  Column column = derive(executor, table, {key.text, parameter});
  column.name = key.name();
  return column;
}

Measure evaluateMeasure(const Executor& executor, const Table& table, const expression::Item& measure,
                        const std::string& parameter) {
  Measure evaluated = deriveMeasure(executor, table, {measure.text, parameter});
  evaluated.name = measure.name();
  return evaluated;
}

std::vector<std::string> likelyKeys(const Executor& executor, const Table& table) {
  const auto rankOf = [&](const Column& column) {
    constexpr Index few = 50;
    constexpr Index veryFew = 10;
    const Summary summary = summarize(executor, column.values);
    if (summary.finite == 0 || summary.min == summary.max) return 6;
    if (holdsTimes(column.kind)) return 3;
    if (!summary.whole) return 5;
    if (summary.storedMax - summary.storedMin >= few) return column.kind == ColumnKind::text ? 4 : 5;
    if (column.kind != ColumnKind::text && !column.holdsClusters) return 2;
    return summary.storedMax - summary.storedMin < veryFew ? 0 : 1;
  };
  std::vector<Column> columns = table.columns;
  std::ranges::stable_sort(columns, {}, rankOf);
  return namesOf(columns);
}

}  // namespace warplens::analyses
