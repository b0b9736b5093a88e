// What each operator and function means.
#pragma once

#include <span>

#include "compute/expression/call.hpp"

namespace warplens::expression {

struct Function {
  static constexpr std::size_t many = 400;

  std::string_view name;
  /// None for an operator.
  const char* parameters;
  std::size_t least;
  std::size_t most;
  Term (*build)(Call&);
};

/// These are the operators, the choices and the functions of numbers.
std::span<const Function> basicFunctions();
std::span<const Function> timeFunctions();
std::span<const Function> textFunctions();

}  // namespace warplens::expression
