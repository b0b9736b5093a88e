// The typed tree that lies between the syntax and the program.
#pragma once

#include <functional>
#include <optional>

#include "base/expression/syntax.hpp"
#include "compute/core/table.hpp"
#include "compute/expression/interpreter.hpp"

namespace warplens::expression {

/// A date counts days, and a time seconds. A blank is always missing, and so goes with any other type.
enum class Type : std::uint8_t { whole, real, truth, text, date, time, blank };

struct Term {
  Op op = Op::constant;
  Type type = Type::real;
  std::vector<Term> arguments;
  double constant = 0;
  /// Of a whole constant: all its digits.
  std::optional<Int128> literal;
  /// Of a load: which input.
  int first = 0;
  std::vector<double> table;
  /// Of text: what its codes mean.
  std::shared_ptr<const Dictionary> dictionary;

  /// A time is read and taken apart in this zone.
  std::string timeZone;
  /// Of a load: how the input is stored, and how large its whole numbers are.
  ScalarType stored = ScalarType::float64;
  Rescale rescale;
  double magnitude = 0;

  static Term number(double value, Type type = Type::real) { return {.type = type, .constant = value}; }

  static Term integer(Int128 value) {
    return {.type = Type::whole, .constant = static_cast<double>(value), .literal = value};
  }

  template <class... Terms>
  static Term of(Op op, Type type, Terms... arguments) {
    Term term{.op = op, .type = type};
    (term.arguments.push_back(std::move(arguments)), ...);
    return term;
  }
};

/// What the names mean. It is asked about each name, for which it must answer or throw, and about each call,
/// which it may take over.
using Scope = std::function<std::optional<Term>(const Node&)>;

/// Throws ParameterError with the place of the fault.
Term typeCheck(const Formula& formula, const Node& node, const Scope& scope);

/// How each function is called, such as "round(x, digits)", for completion.
std::vector<std::string> functionSignatures();

}  // namespace warplens::expression
