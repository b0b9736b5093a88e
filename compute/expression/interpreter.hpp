// The loop that runs a compiled expression on either back end.
#pragma once

#include <algorithm>
#include <cmath>

#include "compute/core/last_where.hpp"
#include "compute/expression/calendar.hpp"
#include "compute/expression/polygon.hpp"

namespace warplens::expression {

/// The operand that needs the most is computed first, so any tree that the parser allows fits.
inline constexpr int registerCount = 24;

/// Every value is a float64. A missing one is NaN; truth values are 0 and 1, and text is its code.
WARPLENS_HD inline double truthOf(bool holds, double a, double b) {
  if (std::isnan(a) || std::isnan(b)) return notANumber;
  return holds ? 1 : 0;
}

/// With the divisor's sign, as in Python, R and spreadsheets.
template <class T>
WARPLENS_HD T wrapRemainder(T remainder, T divisor) {
  return remainder != 0 && (remainder < 0) != (divisor < 0) ? remainder + divisor : remainder;
}

/// The GPU's pow may be off in its last bit even where the answer is whole.
WARPLENS_HD inline double power(double base, double exponent) {
  if (std::isnan(base) || std::isnan(exponent)) return notANumber;
  if (exponent == 2) return base * base;
  const double result = std::pow(base, exponent);
  return exponent >= 0 && base == std::floor(base) && exponent == std::floor(exponent) ? std::rint(result)
                                                                                       : result;
}

/// Runs a program on `Lanes` rows side by side, so that each instruction is decoded once for all of them.
template <int Lanes>
class Interpreter {
 public:
  /// Clearing every register would cost more than most programs do.
  WARPLENS_HD Interpreter() { registers_[0][0] = 0; }

  /// `read(instruction, to)` fills the lanes of the instructions that read the data.
  template <class Read>
  WARPLENS_HD void run(const ProgramView& program, const Read& read) {
    for (int i = 0; i < program.length; ++i) execute(program.instructions[i], program.tables, read);
  }

  template <class Read>
  WARPLENS_HD void execute(const Instruction& step, const double* tables, const Read& read) {
    if (step.op < Op::constant) {
      read(step, registers_[step.to]);
    } else if (step.op < Op::negate) {
      runSpecial(step, tables + step.first);
    } else if (step.op < Op::add) {
      runUnary(step);
    } else if (step.op < Op::less) {
      runArithmetic(step);
    } else {
      runLogic(step);
    }
  }

  [[nodiscard]] WARPLENS_HD double* lanesOf(int number) { return registers_[number]; }
  [[nodiscard]] WARPLENS_HD double result(int lane) const { return registers_[0][lane]; }

 private:
  /// Calls `compute` with as many registers as it takes.
  template <class Compute>
  WARPLENS_HD void each(const Instruction& step, const Compute& compute) {
    double* const to = registers_[step.to];
    const double* const a = registers_[step.from[0]];
    const double* const b = registers_[step.from[1]];
    const double* const c = registers_[step.from[2]];
    for (int lane = 0; lane < Lanes; ++lane) {
      if constexpr (std::is_invocable_v<Compute>) {
        to[lane] = compute();
      } else if constexpr (std::is_invocable_v<Compute, double>) {
        to[lane] = compute(a[lane]);
      } else if constexpr (std::is_invocable_v<Compute, double, double>) {
        to[lane] = compute(a[lane], b[lane]);
      } else {
        to[lane] = compute(a[lane], b[lane], c[lane]);
      }
    }
  }

  WARPLENS_HD void runSpecial(const Instruction& step, const double* table) {
    switch (step.op) {
      case Op::constant: return each(step, [value = step.constant] { return value; });
      case Op::lookUp:
        return each(step,
                    [=](double code) { return std::isnan(code) ? code : table[static_cast<Index>(code)]; });
      case Op::shiftByZone:
        return each(step, [&](double time) { return time + offsetInZone(time, table, step.second); });
      case Op::truncateInZone:
        return each(step, [&, unit = step.constant](double time) {
          const double offset = offsetInZone(time, table, step.second);
          return std::floor((std::floor(time) + offset) / unit) * unit - offset;
        });
      case Op::member:
        return each(step, [=, members = static_cast<Index>(step.constant)](double x) {
          const Index last = lastWhere(members, [&](Index i) { return table[i] <= x; });
          return truthOf(members > 0 && table[last] == x, x, x);
        });
      case Op::between:
        return each(step, [low = table[0], high = table[1]](double x) {
          return truthOf(low <= x && x <= high, x, x);
        });
      case Op::inside:
        return each(step,
                    [&](double x, double y) { return truthOf(isInside(x, y, table, step.second), x, y); });
      default:
        return each(step, [](double test, double yes, double no) {
          if (std::isnan(test)) return test;
          return test != 0 ? yes : no;
        });
    }
  }

  WARPLENS_HD void runUnary(const Instruction& step) {
    switch (step.op) {
      case Op::negate: return each(step, [](double x) { return 0 - x; });
      case Op::logicalNot: return each(step, [](double x) { return 1 - x; });
      case Op::isMissing: return each(step, [](double x) { return std::isnan(x) ? 1.0 : 0.0; });
      case Op::abs: return each(step, [](double x) { return std::abs(x); });
      case Op::sign: return each(step, [](double x) { return truthOf(x > 0, x, x) - truthOf(x < 0, x, x); });
      case Op::floor: return each(step, [](double x) { return std::floor(x); });
      case Op::ceil: return each(step, [](double x) { return std::ceil(x) + 0; });
      case Op::round: return each(step, [](double x) { return std::round(x) + 0; });
      case Op::sqrt: return each(step, [](double x) { return std::sqrt(x); });
      case Op::exp: return each(step, [](double x) { return std::exp(x); });
      case Op::log: return each(step, [](double x) { return std::log(x); });
      case Op::log2: return each(step, [](double x) { return std::log2(x); });
      case Op::log10: return each(step, [](double x) { return std::log10(x); });
      case Op::sin: return each(step, [](double x) { return std::sin(x); });
      case Op::cos: return each(step, [](double x) { return std::cos(x); });
      case Op::tan: return each(step, [](double x) { return std::tan(x); });
      case Op::asin: return each(step, [](double x) { return std::asin(x); });
      case Op::acos: return each(step, [](double x) { return std::acos(x); });
      case Op::atan: return each(step, [](double x) { return std::atan(x); });
      default: return each(step, [part = step.op](double days) { return partOfDate(part, days); });
    }
  }

  WARPLENS_HD void runArithmetic(const Instruction& step) {
    switch (step.op) {
      case Op::add: return each(step, [](double a, double b) { return a + b; });
      case Op::subtract: return each(step, [](double a, double b) { return a - b; });
      case Op::multiply: return each(step, [](double a, double b) { return a * b; });
      case Op::divide: return each(step, [](double a, double b) { return a / b; });
      case Op::floorDivide: return each(step, [](double a, double b) { return std::floor(a / b); });
      case Op::remainder:
        return each(step, [](double a, double b) { return wrapRemainder(std::fmod(a, b), b) + 0; });
      case Op::power: return each(step, [](double a, double b) { return power(a, b); });
      case Op::atan2: return each(step, [](double a, double b) { return std::atan2(a, b); });
      case Op::min: return each(step, [](double a, double b) { return a < b || std::isnan(a) ? a : b; });
      case Op::max: return each(step, [](double a, double b) { return a > b || std::isnan(a) ? a : b; });
      default: return each(step, [](double a, double b) { return std::isnan(a) ? b : a; });
    }
  }

  /// One operand may settle an "and" or an "or" though the other is missing, as in SQL.
  WARPLENS_HD void runLogic(const Instruction& step) {
    switch (step.op) {
      case Op::less: return each(step, [](double a, double b) { return truthOf(a < b, a, b); });
      case Op::lessOrEqual: return each(step, [](double a, double b) { return truthOf(a <= b, a, b); });
      case Op::equal: return each(step, [](double a, double b) { return truthOf(a == b, a, b); });
      case Op::notEqual: return each(step, [](double a, double b) { return truthOf(a != b, a, b); });
      case Op::logicalAnd: return each(step, [](double a, double b) { return a == 0 || b == 0 ? 0 : a * b; });
      case Op::logicalOr: return each(step, [](double a, double b) { return a == 1 || b == 1 ? 1 : a + b; });
      default: return each(step, [](double a, double b) { return b == 1 ? 0 : a; });
    }
  }

  double registers_[registerCount][Lanes];
};

}  // namespace warplens::expression
