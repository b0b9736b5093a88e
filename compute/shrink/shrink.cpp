#include "compute/shrink/shrink.hpp"

#include <format>

#include "base/format.hpp"
#include "compute/backend/loops.hpp"
#include "compute/expression/program.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/shrink/rules.hpp"
#include "compute/summary/quantiles.hpp"
#include "compute/summary/spread.hpp"

namespace warplens {
namespace {

using expression::Formula;
using expression::Node;
using expression::Term;
using shrinking::Statistic;

/// In the order of Statistic.
constexpr std::array<std::string_view, 5> statisticNames{"min", "max", "sum", "mean", "median"};

Term compileThreshold(const Formula& formula, Index lineLength) {
  const expression::Scope scope = [&](const Node& node) -> std::optional<Term> {
    if (node.kind == Node::Kind::name || node.word == "row") {
      const auto* name = std::ranges::find(statisticNames, node.word);
      if (name == statisticNames.end()) {
        throw faultAt(formula, node, "a threshold is made of min, max, sum, mean, median and sorted(i)");
      }
      return Term{.op = expression::Op::load, .first = static_cast<int>(name - statisticNames.begin())};
    }
    if (node.word != "sorted") return std::nullopt;
    const auto rank =
        node.arguments.size() == 1 ? typeCheck(formula, *node.arguments.front(), scope) : Term{};
    if (rank.op != expression::Op::constant || !rank.literal || *rank.literal >= lineLength ||
        *rank.literal < -lineLength) {
      throw faultAt(
          formula, node,
          std::format(
              "a line has {}, so sorted takes a whole number from 0 to {}, or from -1 for the greatest",
              formatCount(lineLength, "value"), lineLength - 1));
    }
    return Term{
        .op = expression::Op::load, .literal = rank.literal, .first = static_cast<int>(Statistic::sorted)};
  };
  const Node node = expression::parse(formula);
  Term term = typeCheck(formula, node, scope);
  if (term.type == expression::Type::text) throw faultAt(formula, node, "a threshold must be a number");
  return term;
}

/// A whole column as a line. Its statistics are found on the device, and its one threshold on the host.
struct ColumnLine : Spread {
  const Executor* executor;
  const Array* values;

  [[nodiscard]] double atRank(Index rank) const {
    return valuesAtRanks(*executor, *values, std::array{rank}).front();
  }
};

bool readsEither(const Term& term, Statistic one, Statistic other) {
  if (term.op != expression::Op::load) {
    return std::ranges::any_of(term.arguments,
                               [=](const Term& part) { return readsEither(part, one, other); });
  }
  return static_cast<Statistic>(term.first) == one || static_cast<Statistic>(term.first) == other;
}

template <class Real>
void shrinkRows(const Executor& executor, const std::vector<ArrayView>& inputs,
                const std::vector<shrinking::Output>& outputs, const Term& threshold) {
  const expression::Program program(executor, threshold);
  const auto length = static_cast<int>(inputs.size());
  const Index rows = inputs.front().size;
  const auto isPlain = [](const ArrayView& input) {
    return input.type == scalarTypeOf<Real>() && input.rescale == Rescale{};
  };
  if (length <= shrinking::shortRowColumns && std::ranges::all_of(inputs, isPlain)) {
    shrinking::ShrinkShortRow<Real> rule{
        .length = length,
        .needsSum = readsEither(threshold, Statistic::sum, Statistic::mean),
        .needsOrder = readsEither(threshold, Statistic::median, Statistic::sorted),
        .program = program.view()};
    for (int i = 0; i < shrinking::shortRowColumns; ++i) {
      rule.columns[i] = inputs[std::min(i, length - 1)].typed<Real>();
      rule.outputs[i] = static_cast<Real*>(outputs[std::min(i, length - 1)].data);
    }
    forEach(executor, rows, rule, length);
    return;
  }
  const auto deviceInputs = executor.upload(inputs);
  const auto deviceOutputs = executor.upload(outputs);
  forEach(executor, rows,
          shrinking::ShrinkRow{deviceInputs.data(), deviceOutputs.data(), length, program.view()}, length);
}

}  // namespace

std::vector<Column> shrink(const Executor& executor, const std::vector<Column>& columns,
                           const Formula& threshold, Along along) {
  if (columns.empty()) throw ParameterError("columns", "choose at least one numeric column");
  const Index rows = columns.front().values.size();
  const Term term = compileThreshold(
      threshold, along == Along::rows ? std::ssize(columns) : totalSize(executor, columns.front().values));
  const bool narrow = std::ranges::all_of(
      columns, [](const Column& one) { return one.values.type() == ScalarType::float32; });
  const ScalarType type = narrow ? ScalarType::float32 : ScalarType::float64;

  std::vector<Column> result;
  std::vector<ArrayView> inputs;
  std::vector<shrinking::Output> outputs;
  for (const Column& column : columns) {
    if (column.kind == ColumnKind::text) {
      throw ParameterError("columns", std::format("column \"{}\" is text; leave it out", column.name));
    }
    const auto bytes = executor.allocate<std::byte>(rows * sizeOf(type));
    result.push_back({column.name, Array(type, bytes)});
    inputs.push_back(column.values.view());
    outputs.push_back({bytes.data(), narrow});
  }

  if (along == Along::rows) {
    (narrow ? shrinkRows<float> : shrinkRows<double>)(executor, inputs, outputs, term);
    return result;
  }
  const expression::Program program(Executor(Device::cpu), term);
  for (Index i = 0; i < std::ssize(columns); ++i) {
    executor.report("Shrinking columns", i, std::ssize(columns));
    const ColumnLine line{measureSpread(executor, columns[i].values), &executor, &columns[i].values};
    forEach(executor, rows,
            shrinking::ShrinkColumn{inputs[i], outputs[i], shrinking::thresholdOf(line, program.view())});
  }
  return result;
}

std::vector<std::string> thresholdWords() {
  std::vector<std::string> words = expression::functionSignatures();
  std::erase(words, "row()");
  words.insert(words.begin(), "sorted(i)");
  words.insert(words.begin(), statisticNames.begin(), statisticNames.end());
  return words;
}

}  // namespace warplens
