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
                     .first = term.first,
                     .second = term.second,
                     .constant = term.constant,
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

std::optional<Term> asBetween(const Term& term) {
  if (term.op != Op::logicalAnd || std::ranges::count(term.arguments, Op::lessOrEqual, &Term::op) != 2)
    return std::nullopt;
  const std::vector<Term>& lower = term.arguments[0].arguments;
  const std::vector<Term>& upper = term.arguments[1].arguments;
  const auto isBound = [](const Term& one) { return one.op == Op::constant && !std::isnan(one.constant); };
  const bool oneColumn =
      lower[1].op == Op::load && upper[0].op == Op::load && lower[1].first == upper[0].first;
  if (!oneColumn || !isBound(lower[0]) || !isBound(upper[1])) return std::nullopt;
  return Term{.op = Op::between, .arguments = {lower[1]}, .table = {lower[0].constant, upper[1].constant}};
}

Program::Program(const Executor& executor, const Term& term) {
  Code code;
  code.add(term, 0);
  instructions_ = executor.upload(code.instructions);
  tables_ = executor.upload(code.tables);
}

}  // namespace warplens::expression
