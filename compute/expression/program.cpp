#include "compute/expression/program.hpp"

#include <algorithm>
#include <numeric>

namespace warplens::expression {
namespace {

/// Sethi and Ullman's count.
int registersNeeded(const Term& term) {
  std::vector<int> needs(term.arguments.size());
  std::ranges::transform(term.arguments, needs.begin(), registersNeeded);
  std::ranges::sort(needs, std::greater{});
  int most = 1;
  for (int held = 0; held < std::ssize(needs); ++held) most = std::max(most, held + needs[held]);
  return most;
}

/// Bounds a whole term's size, and raises `largest` to the greatest such bound within the term.
double magnitudeOf(const Term& term, double& largest) {
  std::vector<double> of;
  of.reserve(term.arguments.size());
  for (const Term& argument : term.arguments) of.push_back(magnitudeOf(argument, largest));
  const auto bound = [&] {
    constexpr double ordinary = 0x1p32;  // This stands for a row's number, a year or a rounded fraction.
    if (term.op == Op::load) return term.magnitude;
    if (term.op == Op::constant) return std::fmax(std::abs(term.constant), 0);
    if (term.op == Op::add || term.op == Op::subtract) return of[0] + of[1];
    if (term.op == Op::multiply) return of[0] * of[1];
    if (term.op == Op::power) return std::pow(of[0], of[1]);
    const bool isFromWhole = std::ranges::count(term.arguments, Type::whole, &Term::type) > 0;
    return isFromWhole ? std::ranges::max(of) : ordinary;
  };
  const double magnitude = term.type == Type::whole ? bound() : 0;
  largest = std::max(largest, magnitude);
  return magnitude;
}

struct Code {
  std::vector<Instruction> instructions;
  std::vector<double> tables;

  /// Leaves the value in register `to`, and those below it alone.
  void add(const Term& term, std::uint8_t to) {
    if (const std::optional<Term> between = asBetween(term)) {
      add(*between, to);
      return;
    }
    std::vector<std::pair<int, std::size_t>> neediestFirst;
    neediestFirst.reserve(term.arguments.size());
    for (std::size_t i = 0; i < term.arguments.size(); ++i)
      neediestFirst.emplace_back(-registersNeeded(term.arguments[i]), i);
    std::ranges::sort(neediestFirst);

    Instruction step{.op = term.op,
                     .to = to,
                     .from = {to, to, to},
                     .isWhole = term.type == Type::whole,
                     .first = term.first,
                     .constant = term.constant,
                     .hasLiteral = term.literal.has_value(),
                     .literal = term.literal.value_or(0)};
    for (std::uint8_t free = to; const auto& [need, argument] : neediestFirst) {
      add(term.arguments[argument], free);
      step.from[argument] = free++;
    }
    if (!term.table.empty()) {
      step.first = static_cast<int>(tables.size());
      step.second = static_cast<int>(term.table.size());
      tables.insert(tables.end(), term.table.begin(), term.table.end());
    }
    instructions.push_back(step);
  }
};

}  // namespace

bool needsIntegers(const Term& term) {
  double largest = 0;
  magnitudeOf(term, largest);
  return largest >= 0x1p53;
}

std::optional<Term> asBetween(const Term& term) {
  if (term.op != Op::logicalAnd || std::ranges::count(term.arguments, Op::lessOrEqual, &Term::op) != 2)
    return std::nullopt;
  const std::vector<Term>& lower = term.arguments[0].arguments;
  const std::vector<Term>& upper = term.arguments[1].arguments;
  const auto isBound = [](const Term& one) { return one.op == Op::constant && !std::isnan(one.constant); };
  const bool oneColumn =
      lower[1].op == Op::load && upper[0].op == Op::load && lower[1].first == upper[0].first;
  if (!oneColumn || !isBound(lower[0]) || !isBound(upper[1]) || needsIntegers(term)) return std::nullopt;
  return Term{.op = Op::between, .arguments = {lower[1]}, .table = {lower[0].constant, upper[1].constant}};
}

Program::Program(const Executor& executor, const Term& term) {
  Code code;
  code.add(term, 0);
  instructions_ = executor.upload(code.instructions);
  tables_ = executor.upload(code.tables);
}

}  // namespace warplens::expression
