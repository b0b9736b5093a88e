#pragma once

#include "compute/core/array.hpp"
#include "compute/expression/interpreter.hpp"

namespace warplens::expression {

/// Runs a program on one row, and keeps every digit of its whole numbers. The float64 interpreter still does
/// each instruction first, so the rules for missing values and for overflow are written only there.
class IntegerInterpreter {
 public:
  struct Integer {
    bool isExact = false;
    Int128 value = 0;
  };

  WARPLENS_HD void run(const ProgramView& program, const ArrayView* inputs, Index row, Index firstRow) {
    for (int i = 0; i < program.length; ++i) {
      const Instruction& step = program.instructions[i];
      const Integer a = integers_[step.from[0]];
      const Integer b = integers_[step.from[1]];
      const Integer chosen = chosenOperand(step);
      floats_.execute(step, program.tables, [&](const Instruction& /*step*/, double* to) {
        *to = step.op == Op::load ? inputs[step.first].value(row) : static_cast<double>(firstRow + row);
      });
      double& result = floatAt(step.to);
      const bool hasExactOperands = a.isExact && b.isExact;
      if (hasExactOperands) correctTruth(step, program.tables, a.value, b.value);

      Integer& integer = integers_[step.to] = {};
      if (!step.isWhole || !(std::abs(result) < largest)) continue;
      if (step.op == Op::load) {
        integer = {true, inputs[step.first].integer(row)};
      } else if (step.hasLiteral) {
        integer = {true, step.literal};
      } else if (step.op == Op::choose || step.op == Op::ifMissing) {
        integer = chosen;
      } else if (step.op >= Op::negate && hasExactOperands) {
        integer = compute(step.op, a.value, b.value);
      }
      if (integer.isExact) {
        result = static_cast<double>(integer.value);
      } else if (std::abs(result) < 0x1p53) {
        integer = {true, static_cast<Index>(result)};
      }
    }
  }

  [[nodiscard]] WARPLENS_HD double result() const { return floats_.result(0); }
  [[nodiscard]] WARPLENS_HD Integer integerResult() const { return integers_[0]; }

 private:
  /// This leaves room for the error of the float64 estimate, so no operation overflows.
  static constexpr double largest = 0x1p120;

  WARPLENS_HD double& floatAt(int number) { return *floats_.lanesOf(number); }

  WARPLENS_HD Integer chosenOperand(const Instruction& step) {
    if (step.op == Op::choose) return integers_[step.from[floatAt(step.from[0]) != 0 ? 1 : 2]];
    if (step.op == Op::ifMissing) return integers_[step.from[std::isnan(floatAt(step.from[0])) ? 1 : 0]];
    return {};
  }

  /// A float64 may have taken two whole numbers for equal.
  WARPLENS_HD void correctTruth(const Instruction& step, const double* tables, Int128 a, Int128 b) {
    if (step.op >= Op::less && step.op <= Op::notEqual) floatAt(step.to) = holds(step.op, a, b) ? 1 : 0;
    if (step.op == Op::member && floatAt(step.to) == 1) floatAt(step.to) = isMember(a, step, tables) ? 1 : 0;
  }

  WARPLENS_HD static bool holds(Op comparison, Int128 a, Int128 b) {
    if (comparison == Op::less) return a < b;
    if (comparison == Op::lessOrEqual) return a <= b;
    return (a == b) == (comparison == Op::equal);
  }

  WARPLENS_HD static bool isMember(Int128 value, const Instruction& step, const double* tables) {
    const auto reals = static_cast<Index>(step.constant);
    const double* const halves = tables + step.first + reals;
    const auto memberAt = [&](Index i) {
      return Int128{static_cast<Index>(halves[2 * i])} * (Index{1} << 32) +
             static_cast<Index>(halves[2 * i + 1]);
    };
    const Index members = (step.second - reals) / 2;
    return members > 0 &&
           memberAt(lastWhere(members, [&](Index i) { return memberAt(i) <= value; })) == value;
  }

  WARPLENS_HD static Integer raise(Int128 base, Int128 exponent) {
    if (exponent < 0 || exponent > 120) return {};
    Int128 product = 1;
    for (; exponent > 0; --exponent) product *= base;
    return {true, product};
  }

  /// No divisor is 0, since the float64 result is finite.
  WARPLENS_HD static Integer compute(Op op, Int128 a, Int128 b) {
    switch (op) {
      case Op::negate: return {true, -a};
      case Op::abs: return {true, a < 0 ? -a : a};
      case Op::floor:
      case Op::ceil:
      case Op::round: return {true, a};
      case Op::add: return {true, a + b};
      case Op::subtract: return {true, a - b};
      case Op::multiply: return {true, a * b};
      case Op::floorDivide: return {true, (a - wrapRemainder(a % b, b)) / b};
      case Op::remainder: return {true, wrapRemainder(a % b, b)};
      case Op::power: return raise(a, b);
      case Op::min: return {true, a < b ? a : b};
      case Op::max: return {true, a > b ? a : b};
      default: return {};
    }
  }

  Interpreter<1> floats_;
  Integer integers_[registerCount];
};

}  // namespace warplens::expression
