#include "compute/expression/measures.hpp"

#include <algorithm>
#include <charconv>
#include <format>

#include "base/expression/tokens.hpp"
#include "base/words.hpp"

namespace warplens::expression {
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

UsageError miswritten(const Formula& formula, const Node& node, const std::string& message) {
  return {formula.parameter, message, TextPlace{formula.text, node.begin, node.end}};
}

double shareOf(const Formula& formula, const Node& node) {
  const std::string_view digits = node.word;
  double share = notANumber;
  if (node.kind == Node::Kind::number) std::from_chars(digits.begin(), digits.end(), share);
  if (share >= 0 && share <= 1) return share;
  throw miswritten(formula, node, "a quantile needs a share from 0 to 1, as in quantile(x, 0.9)");
}

}  // namespace

bool isMeasure(const Node& node) {
  if (node.kind != Node::Kind::call) return false;
  if (node.word == "min" || node.word == "max") return node.arguments.size() == 1;
  return std::ranges::count(statisticNames, node.word, &StatisticName::name) > 0;
}

Measure measureOf(const Formula& formula, const Node& node,
                  const std::function<Column(const Node&)>& columnOf) {
  if (node.kind != Node::Kind::call || !isPlainName(node.word))
    throw miswritten(formula, node, "a measure is one call, such as count(), mean(x) or sum(x * y)");
  const auto* known = std::ranges::find(statisticNames, node.word, &StatisticName::name);
  if (known == statisticNames.end()) {
    throw miswritten(formula, node,
                     std::format("there is no measure \"{}\"; there are {}", node.word,
                                 joinWith(", ", statisticNames, &StatisticName::name)));
  }
  const std::string name = formula.text.substr(node.begin, node.end - node.begin);
  if (node.word == "count" && node.arguments.empty()) return {name};
  const bool takesShare = node.word == "quantile";
  if (node.arguments.size() != (takesShare ? 2 : 1)) {
    throw miswritten(formula, node,
                     std::format("write this as {}(x{})", node.word, takesShare ? ", 0.9" : ""));
  }

  const double share = takesShare ? shareOf(formula, *node.arguments.back()) : 0.5;
  return {name, known->statistic, columnOf(*node.arguments.front()), share};
}

}  // namespace warplens::expression
