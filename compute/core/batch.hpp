// Eight rows at a time. A hot rule takes a batch, not a row: it asks for a column's type once for all eight,
// its loads are wide, and on the CPU they fill a vector.
#pragma once

#include <cstring>

#include "compute/core/array.hpp"

namespace warplens {

inline constexpr int batchSize = 8;

template <class T>
using Batch = Packet<T, batchSize>;

/// Half a batch. On the GPU, four numbers of 32 bits are one load or store, so a warp's leave no gaps.
inline constexpr int quadSize = 4;

template <class T>
using Quad = Packet<T, quadSize>;

/// A bit for each row of a batch, lowest first.
using RowBits = unsigned;
inline constexpr RowBits allRows = 0xFF;

WARPLENS_HD constexpr Index batchesOf(Index rows) {
  return divideUp(rows, batchSize);
}

/// The last batch may reach past the last of `size` rows.
template <int Count = batchSize>
WARPLENS_HD RowBits rowsOf(Index batch, Index size) {
  const Index left = size - batch * Count;
  if (left >= Count) return allRows >> (batchSize - Count);
  return left > 0 ? (1U << left) - 1 : 0;
}

/// Those of them that are not missing integers.
template <int Count = batchSize>
WARPLENS_HD RowBits validRowsOf(const ArrayView& array, Index batch) {
  constexpr int toAByte = batchSize / Count;
  const RowBits rows = rowsOf<Count>(batch, array.size);
  if (array.validBits == nullptr || rows == 0) return rows;
  return rows & array.validBits[batch / toAByte] >> (batch % toAByte * Count);
}

WARPLENS_HD inline bool hasRow(RowBits rows, int row) {
  return (rows >> row & 1) != 0;
}

/// Between bits and bytes of 0 or 1.
WARPLENS_HD inline RowBits bitsOfFlags(std::uint64_t flags) {
  return static_cast<RowBits>(flags * 0x0102040810204080 >> 56);
}

WARPLENS_HD inline std::uint64_t flagsOfBits(RowBits rows) {
  const auto spread = [](unsigned four) { return std::uint64_t{four * 0x204081 & 0x01010101}; };
  return spread(rows & 0xF) | spread(rows >> 4) << 32;
}

/// The packet of that number among `size` values, with zeros past the last.
template <int Count = batchSize, class T>
WARPLENS_HD Packet<T, Count> loadPacket(const T* values, Index number, Index size) {
  const Index first = number * Count;
  Packet<T, Count> packet{};
  if (first + Count <= size) {
#ifdef __CUDA_ARCH__
    packet = reinterpret_cast<const Packet<T, Count>*>(values)[number];
#else
    std::memcpy(&packet, values + first, sizeof(packet));
#endif
  } else {
    WARPLENS_UNROLL
    for (int i = 0; i < Count; ++i) packet[i] = first + i < size ? values[first + i] : T{};
  }
  return packet;
}

/// `values` is from an executor, and so aligned.
template <int Count, class T>
WARPLENS_HD void storePacket(T* values, Index number, Index size, const Packet<T, Count>& packet) {
  const Index first = number * Count;
  if (first + Count <= size) {
    reinterpret_cast<Packet<T, Count>*>(values)[number] = packet;
    return;
  }
  WARPLENS_UNROLL
  for (int i = 0; i < Count; ++i) {
    if (first + i < size) values[first + i] = packet[i];
  }
}

template <class T, int Count, class Convert>
WARPLENS_HD auto mapBatch(const Packet<T, Count>& batch, const Convert& convert) {
  Packet<decltype(convert(batch[0])), Count> converted;
  WARPLENS_UNROLL
  for (int row = 0; row < Count; ++row) converted[row] = convert(batch[row]);
  return converted;
}

/// Stands for a bin, a cell or a code where a row has none.
inline constexpr int nowhere = -1;

WARPLENS_HD inline Batch<int> allNowhere() {
  return mapBatch(Batch<int>{}, [](int) { return nowhere; });
}

/// `convert(stored)` for each row, or `absent` for a missing integer and past the last row.
template <class Result, class Convert>
WARPLENS_HD Batch<Result> convertBatch(const ArrayView& array, Index batch, Result absent,
                                       const Convert& convert) {
  Batch<Result> converted = visitScalar(array.type, [&](auto zero) {
    return mapBatch(loadPacket(array.typed<decltype(zero)>(), batch, array.size),
                    [&](auto stored) -> Result { return convert(stored); });
  });
  if (const RowBits present = validRowsOf(array, batch); present != allRows) {
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) converted[row] = hasRow(present, row) ? converted[row] : absent;
  }
  return converted;
}

/// The stored numbers as floats or doubles; NaN where there is none.
template <class Real>
WARPLENS_HD Batch<Real> storedBatch(const ArrayView& array, Index batch) {
  return convertBatch(array, batch, static_cast<Real>(notANumber),
                      [](auto stored) { return static_cast<Real>(stored); });
}

/// The true values; NaN where there is none.
WARPLENS_HD inline Batch<double> valueBatch(const ArrayView& array, Index batch) {
  return mapBatch(storedBatch<double>(array, batch), array.rescale);
}

}  // namespace warplens
