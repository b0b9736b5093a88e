#pragma once

#include "compute/backend/primitives.hpp"
#include "compute/core/atomic.hpp"
#include "compute/core/sort_keys.hpp"

namespace warplens::coding {

/// Every bit of it is set, so that a table of them is quickly made.
inline constexpr std::uint64_t noRow = ~std::uint64_t{0};

struct FindFirstRows {
  SortKeys keys;
  std::uint64_t* firstOfKey;

  WARPLENS_HD void operator()(Index row) const {
    if (!keys.values.isMissing(row)) lowerTo(firstOfKey[keys[row]], static_cast<std::uint64_t>(row));
  }
};

struct MarkUsedKeys {
  const std::uint64_t* firstOfKey;
  Index* marks;

  WARPLENS_HD void operator()(Index key) const { marks[key] = firstOfKey[key] == noRow ? 0 : 1; }
};

struct CodeByKey {
  SortKeys keys;
  const std::uint64_t* firstOfKey;
  const Index* codeOfKey;
  std::int32_t* codes;
  Index* firstRows;

  WARPLENS_HD void operator()(Index row) const {
    if (keys.values.isMissing(row)) {
      codes[row] = nowhere;
      return;
    }
    const std::uint64_t key = keys[row];
    codes[row] = static_cast<std::int32_t>(codeOfKey[key]);
    if (const auto first = static_cast<Index>(firstOfKey[key]); first == row) firstRows[codeOfKey[key]] = row;
  }
};

/// Marks the last of each run of equal values among sorted ones, so that the marks before a value count the
/// distinct values below it.
struct MarkRunEnds {
  SortKeys sorted;
  Index present;
  Index* marks;

  WARPLENS_HD void operator()(Index place) const {
    marks[place] = place + 1 == present || sorted[place] != sorted[place + 1] ? 1 : 0;
  }
};

struct CodeByOrder {
  const Index* order;
  const Index* codeOfPlace;
  Index present;
  std::int32_t* codes;
  Index* firstRows;

  WARPLENS_HD void operator()(Index place) const {
    const Index row = order[place];
    if (place >= present) {
      codes[row] = nowhere;
      return;
    }
    const Index code = codeOfPlace[place];
    codes[row] = static_cast<std::int32_t>(code);
    if (place == 0 || codeOfPlace[place - 1] != code) firstRows[code] = row;
  }
};

/// Makes one number of two codes, for eight rows.
struct PairCodes {
  const std::int32_t* first;
  const std::int32_t* second;
  Index secondCount;
  Index rows;
  Index* pairs;
  std::uint8_t* validBits;

  WARPLENS_HD void operator()(Index batch) const {
    validBits[batch] = packValidByte(batch, rows, [&](Index row) {
      pairs[row] = first[row] * secondCount + second[row];
      return first[row] != nowhere && second[row] != nowhere;
    });
  }
};

/// Looks up eight rows.
struct Decode {
  ArrayView codes;
  ArrayView entries;
  void* values;
  std::uint8_t* validBits;

  WARPLENS_HD void operator()(Index batch) const {
    const Batch<int> places =
        convertBatch(codes, batch, nowhere, [](auto code) { return static_cast<int>(code); });
    visitScalar(entries.type, [&](auto zero) {
      using T = decltype(zero);
      validBits[batch] = packValidByte(batch, codes.size, [&](Index row) {
        const int place = places[static_cast<int>(row % batchSize)];
        const bool valid = place != nowhere && entries.isValid(place);
        static_cast<T*>(values)[row] =
            valid ? entries.typed<T>()[place] : std::numeric_limits<T>::quiet_NaN();
        return valid;
      });
    });
  }
};

}  // namespace warplens::coding
