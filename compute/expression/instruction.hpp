// A compiled expression.
#pragma once

#include "base/portable.hpp"

namespace warplens::expression {

enum class Op : std::uint8_t {
  // These read the data, each in the way of whoever runs the program.
  load,
  rowNumber,
  constant,
  lookUp,
  shiftByZone,
  // Its constant is the unit in seconds.
  truncateInZone,
  // Its table has as many ascending members as its constant says. The whole ones then follow again with every
  // digit, each as a multiple of 2^32 and the rest.
  member,
  between,
  inside,
  choose,
  negate,
  logicalNot,
  isMissing,
  abs,
  sign,
  floor,
  ceil,
  round,
  sqrt,
  exp,
  log,
  log2,
  log10,
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  year,
  quarter,
  month,
  week,
  day,
  weekday,
  startOfWeek,
  startOfMonth,
  startOfQuarter,
  startOfYear,
  add,
  subtract,
  multiply,
  divide,
  floorDivide,
  remainder,
  power,
  atan2,
  min,
  max,
  ifMissing,
  less,
  lessOrEqual,
  equal,
  notEqual,
  logicalAnd,
  logicalOr,
  unless,
};

struct Instruction {
  Op op = Op::constant;
  /// Registers.
  std::uint8_t to = 0;
  std::uint8_t from[3] = {};
  /// Its result is a whole number, which the IntegerInterpreter keeps in full.
  bool isWhole = false;
  /// The input of a load; or where a table starts, and its length.
  int first = 0;
  int second = 0;
  double constant = 0;
  bool hasLiteral = false;
  Int128 literal = 0;
};

struct ProgramView {
  const Instruction* instructions = nullptr;
  int length = 0;
  const double* tables = nullptr;
};

}  // namespace warplens::expression
