#pragma once

#include <cmath>
#include <limits>

#include "compute/core/batch.hpp"

namespace warplens::joining {

/// It says how a stored number becomes one of another column.
struct Conversion {
  /// For text, it has the new code of each, or -1.
  const std::int32_t* newCodes = nullptr;
  /// For times, these change the ticks.
  Index multiplier = 1;
  Index divisor = 1;
  /// Otherwise a value that the other column cannot hold exactly is missing there.
  bool mayRound = false;
};

struct ConvertValues {
  ArrayView from;
  Conversion conversion;
  ArrayWriter to;
  /// It has a flag for each of `to`, and is null if none is needed.
  std::uint8_t* absent;

  WARPLENS_HD void operator()(Index row) const {
    visitScalar(to.type, [&](auto zero) {
      auto value = zero;
      const bool isPresent = !from.isMissing(row) && convert(row, value);
      static_cast<decltype(zero)*>(to.data)[row] =
          isPresent ? value : std::numeric_limits<decltype(zero)>::quiet_NaN();  // That of an integer is 0.
      if (absent != nullptr) absent[row] = isPresent ? 0 : 1;
    });
  }

 private:
  WARPLENS_HD static bool toWhole(double real, Int128& whole) {
    if (real != std::trunc(real) || real < -0x1p63 || real >= 0x1p64) return false;
    whole = real < 0 ? Int128{static_cast<Index>(real)} : Int128{static_cast<std::uint64_t>(real)};
    return true;
  }

  template <class T>
  WARPLENS_HD bool convert(Index row, T& value) const {
    Int128 whole = 0;
    if constexpr (std::is_floating_point_v<T>) {
      value = from.stored<T>(row);
      if (conversion.mayRound) return true;
      if (isFloat(from.type)) return value == from.stored<double>(row);
      return toWhole(value, whole) && whole == from.integer(row);
    } else {
      if (!wholeAt(row, whole)) return false;
      value = static_cast<T>(whole);
      return value == whole;
    }
  }

  WARPLENS_HD bool wholeAt(Index row, Int128& whole) const {
    if (isFloat(from.type)) return toWhole(from.stored<double>(row), whole);
    if (conversion.newCodes != nullptr) {
      whole = conversion.newCodes[from.stored<Index>(row)];
      return whole >= 0;
    }
    whole = from.integer(row) * conversion.multiplier;
    if (conversion.divisor == 1) return true;
    const bool isExact = whole % conversion.divisor == 0;
    whole = whole / conversion.divisor - (whole < 0 && !isExact ? 1 : 0);
    return isExact || conversion.mayRound;
  }
};

/// A negative position gives a missing value.
template <class Position>
struct TakeValues {
  ArrayView from;
  const Position* positions;
  Index size;
  void* to;
  /// It is null if none are needed.
  std::uint8_t* validBits;

  WARPLENS_HD void operator()(Index batch) const {
    const Batch<Position> at = loadPacket(positions, batch, size);
    const RowBits rows = rowsOf(batch, size);
    visitScalar(from.type, [&](auto zero) {
      using T = decltype(zero);
      Batch<T> taken;
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row) {
        taken[row] = hasRow(rows, row) && at[row] >= 0 ? from.typed<T>()[at[row]]
                                                       : std::numeric_limits<T>::quiet_NaN();
      }
      storePacket(static_cast<T*>(to), batch, size, taken);
    });
    if (validBits == nullptr) return;
    RowBits valid = 0;
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row)
      valid |= hasRow(rows, row) && at[row] >= 0 && from.isValid(at[row]) ? 1U << row : 0;
    validBits[batch] = static_cast<std::uint8_t>(valid);
  }
};

}  // namespace warplens::joining
