// Rows of bits, scored against a template by population count.
#pragma once

#include <string>
#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

struct PackedBits {
  /// They are this shard's.
  Index rows = 0;
  Index length = 0;
  /// The first 64 bits of every row, lowest first; then the next 64 of every row.
  Buffer<std::uint64_t> words;
  /// 1 for a row that lacks a bit.
  Buffer<std::uint8_t> incomplete;
};

/// From columns of 0 and 1 or of truth values, or from one column of strings of 0 and 1.
/// Throws ParameterError that names the first cell that is neither, or is of another length.
/// `originalRow` gives the row to name, where these are some of a table's rows.
PackedBits packBits(const Executor& executor, const std::vector<Column>& columns,
                    const std::function<Index(Index)>& originalRow = std::identity{});

/// As a string of 0 and 1; empty if the row lacks a bit. The row counts through all shards.
std::string bitsOfRow(const Executor& executor, const PackedBits& bits, Index row);

/// Without the blanks that may group its digits. Throws ParameterError for "template" if it is not `length`
/// bits.
std::string checkedTemplate(const std::string& text, Index length);

struct MatchResult {
  /// How many of each row's bits equal the template's, as int32; missing for an incomplete row.
  Array equalBits;
  /// How many rows have 0, 1, ... equal bits.
  std::vector<Index> rowsByScore;
};

/// `pattern` has passed `checkedTemplate`.
MatchResult match(const Executor& executor, const PackedBits& bits, std::string_view pattern);

}  // namespace warplens
