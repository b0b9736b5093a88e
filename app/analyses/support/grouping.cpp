#include "app/analyses/support/grouping.hpp"

#include <charconv>
#include <format>

#include "app/analyses/support/columns.hpp"
#include "app/model/measures.hpp"
#include "base/words.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

struct StatisticName {
  std::string_view name;
  Statistic statistic;
};

constexpr auto statisticNames = std::to_array<StatisticName>({{"count", Statistic::count},
                                                              {"distinct", Statistic::distinct},
                                                              {"sum", Statistic::sum},
                                                              {"mean", Statistic::mean},
                                                              {"sd", Statistic::deviation},
                                                              {"min", Statistic::min},
                                                              {"max", Statistic::max},
                                                              {"median", Statistic::quantile},
                                                              {"quantile", Statistic::quantile},
                                                              {"first", Statistic::first},
                                                              {"last", Statistic::last}});

double shareOf(std::string_view text, const std::string& parameter) {
  double share = notANumber;
  const bool isNumber = std::from_chars(text.begin(), text.end(), share).ptr == text.end();
  if (isNumber && share >= 0 && share <= 1) return share;
  throw UsageError(parameter, "a quantile needs a share from 0 to 1, as in quantile(x, 0.9)");
}

}  // namespace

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
  const model::MeasureCall call = model::parseMeasure({measure.text, parameter});
  const auto* known = std::ranges::find(statisticNames, call.function, &StatisticName::name);
  if (known == statisticNames.end()) {
    throw UsageError(parameter, std::format("there is no measure \"{}\"; there are {}", call.function,
                                            joinWith(", ", statisticNames, &StatisticName::name)));
  }
  if (call.function == "count" && call.arguments.empty()) return {measure.name()};
  const bool takesShare = call.function == "quantile";
  if (call.arguments.size() != (takesShare ? 2 : 1)) {
    throw UsageError(parameter,
                     std::format("write this as {}(x{})", call.function, takesShare ? ", 0.9" : ""));
  }
  return {measure.name(), known->statistic, evaluateKey(executor, table, {call.arguments.front()}, parameter),
          takesShare ? shareOf(call.arguments.back(), parameter) : 0.5};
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
