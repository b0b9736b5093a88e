#pragma once

#include <string>
#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

enum class JoinKind : std::uint8_t { left, inner, full, anti };

/// It says what to do about a key that the other table has more than once.
enum class Repeats : std::uint8_t { refuse, first, all };

/// Each list names columns that exist. The first two are equally long, and not empty.
struct JoinParameters {
  std::vector<std::string> on;
  std::vector<std::string> otherOn;
  /// These columns of the other table are added.
  std::vector<std::string> take;
  JoinKind kind = JoinKind::left;
  Repeats repeats = Repeats::refuse;
};

/// The counts are those of all ranks.
struct JoinResult {
  Table table;
  /// These two count the first table's rows.
  Index matched = 0;
  Index unmatched = 0;
  /// These two count the other table's rows that match none, and the keys that it repeats.
  Index otherUnmatched = 0;
  Index repeatedKeys = 0;
};

/// Keeps the first table's order. Throws ParameterError: for "on" if keys cannot be compared, and for
/// "repeats" if a key is repeated or the result would not fit.
JoinResult join(const Executor& executor, const Table& table, const Table& other,
                const JoinParameters& parameters);

/// Each is a table on the host, of key columns and then "rows", with the commonest key first.
struct JoinProblems {
  /// The first table has these keys and the other lacks them.
  Table unmatched;
  Table repeated;
};

/// Lists at most `most` keys of each kind.
JoinProblems findJoinProblems(const Executor& executor, const Table& table, const Table& other,
                              const JoinParameters& parameters, Index most);

struct KeySuggestion {
  std::string column;
  std::string otherColumn;
};

/// Gives the pairs of columns that look like keys, the likeliest first. It judges by a sample, so it is
/// quick.
std::vector<KeySuggestion> suggestKeys(const Executor& executor, const Table& table, const Table& other);

}  // namespace warplens
