#pragma once

#include <map>

#include "compute/backend/executor.hpp"
#include "compute/core/selection.hpp"
#include "compute/expression/term.hpp"

namespace warplens::expression {

/// Runs terms over the rows of the columns that it has loaded. All of it is collective.
class Evaluator {
 public:
  Evaluator(const Executor& executor, Index rows)
      : executor_(&executor), rows_(rows), firstRow_(executor.shards().partitionOf(rows).own().begin) {}

  /// Gives the term that reads this column.
  Term load(const Column& column);

  /// Gives an unnamed column, or nothing if the term has dates beyond the calendar.
  [[nodiscard]] std::optional<Column> column(const Term& term) const;
  [[nodiscard]] Selection select(const Term& condition) const;

 private:
  void run(const Term& term, double* values, std::uint64_t* flags) const;
  /// Gives every digit of a whole term, or nothing if neither int64 nor uint64 holds all of its values.
  [[nodiscard]] std::optional<Array> runInIntegers(const Term& term) const;
  [[nodiscard]] Buffer<ArrayView> uploadInputs() const;

  const Executor* executor_;
  Index rows_;
  Index firstRow_;
  std::vector<Array> inputs_;
  std::map<std::uint64_t, int> inputOfArray_;
};

Type typeOf(const Column& column);

}  // namespace warplens::expression
