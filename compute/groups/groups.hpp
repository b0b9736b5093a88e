// A column's distinct values, as groups of rows to colour or split by.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/core/batch.hpp"
#include "compute/core/table.hpp"

namespace warplens {

/// Whole numbers as their distance above `lowest`; `nowhere` for a missing one.
WARPLENS_HD inline Batch<int> codesOf(const ArrayView& values, Index batch, Index lowest) {
  return convertBatch(values, batch, nowhere, [&](auto stored) {
    if constexpr (std::is_floating_point_v<decltype(stored)>) {
      if (std::isnan(stored)) return nowhere;
    }
    return static_cast<int>(static_cast<std::uint64_t>(static_cast<Index>(stored)) - lowest);
  });
}

/// Groups as a rule sees them. By default there are none.
struct GroupsView {
  ArrayView values;
  Index lowest = 0;
  const std::int32_t* ofCode = nullptr;
  int count = 0;

  /// `count` for a row in no group.
  [[nodiscard]] WARPLENS_HD int of(Index row) const {
    return count == 0 || values.isMissing(row) ? count : ofCode[values.stored<Index>(row) - lowest];
  }

  [[nodiscard]] WARPLENS_HD Batch<int> ofBatch(Index batch) const {
    if (count == 0) return {};
    return mapBatch(codesOf(values, batch, lowest),
                    [&](int code) { return code == nowhere ? count : ofCode[code]; });
  }
};

struct Group {
  /// The value as its cells spell it.
  std::string name;
  Index rows = 0;
  /// The user's name for a cluster; empty if there is none.
  std::string label;
};

struct Groups {
  Column column;
  /// In the order of their values.
  std::vector<Group> list;
  /// The rows with a value that is too rare to have a group, and those with none.
  Index others = 0;
  Index missing = 0;

  Index lowest = 0;
  Buffer<std::int32_t> ofCode;

  [[nodiscard]] GroupsView view() const {
    return {column.values.view(), lowest, ofCode.data(), static_cast<int>(list.size())};
  }
};

/// How many rows have each of the `codes` whole numbers from `lowest` on. No row has another.
std::vector<Index> countCodes(const Executor& executor, const Array& values, Index lowest, Index codes);

/// Text, truth values, and whole numbers within a range of a million.
bool canGroup(const Executor& executor, const Column& column);

/// A group for each of the `most` commonest values. Of clusters, one for each number from 0, even if empty.
/// Likewise for each entry of a dictionary of at most `most`, so that a category keeps its colour when rows
/// are filtered out. The column must pass `canGroup`.
Groups findGroups(const Executor& executor, const Column& column, Index most);

}  // namespace warplens
