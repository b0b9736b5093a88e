#pragma once

#include "compute/backend/executor.hpp"
#include "compute/expression/term.hpp"

namespace warplens::expression {

/// Whether some whole number within the term may be too large for a float64 to hold exactly.
bool needsIntegers(const Term& term);

/// `low <= column <= high` as one `between`, which takes two instructions in place of seven; or nothing, if
/// the term is anything else.
std::optional<Term> asBetween(const Term& term);

/// A term as instructions for the Interpreter, on the executor's device.
class Program {
 public:
  Program(const Executor& executor, const Term& term);

  /// Valid while this object lives.
  [[nodiscard]] ProgramView view() const {
    return {instructions_.data(), static_cast<int>(instructions_.size()), tables_.data()};
  }

 private:
  Buffer<Instruction> instructions_;
  Buffer<double> tables_;
};

}  // namespace warplens::expression
