#pragma once

#include <tuple>

#include "compute/core/selection.hpp"
#include "compute/groups/groups.hpp"
#include "compute/relate/classes.hpp"

namespace warplens::relating {

struct ClassifyNumbers {
  ArrayView values;
  /// Each is the least value of a class. They are padded with NaN to Classes::most.
  const double* cuts;
  std::uint8_t* classes;

  WARPLENS_HD void operator()(Index batch) const {
    const Batch<double> found = valueBatch(values, batch);
    // The eight searches go in step, so that none waits for its own loads.
    Batch<int> passed{};
    for (int stride = Classes::most / 2; stride > 0; stride /= 2) {
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row)
        passed[row] += stride & -static_cast<int>(found[row] >= cuts[passed[row] + stride - 1]);
    }
    Batch<std::uint8_t> bytes;
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row)
      bytes[row] = static_cast<std::uint8_t>(std::isnan(found[row]) ? +Classes::missing : passed[row]);
    storePacket(classes, batch, values.size, bytes);
  }
};

struct ClassifyText {
  ArrayView values;
  /// It has a class for each entry of the dictionary.
  const std::uint8_t* ofCode;
  std::uint8_t* classes;

  WARPLENS_HD void operator()(Index batch) const {
    storePacket(classes, batch, values.size, mapBatch(codesOf(values, batch, 0), [&](int code) {
                  return code == nowhere ? std::uint8_t{Classes::missing} : ofCode[code];
                }));
  }
};

/// A row that is not kept counts as missing, which takes no branch.
struct PlaceInClasses {
  ArrayView classes;
  RowFilter rows;

  auto rowInputs() { return std::tie(classes, rows); }

  WARPLENS_HD Batch<int> operator()(Index batch) const {
    const std::uint64_t dropped = flagsOfBits(allRows & ~rows.keptOf(batch, classes.size)) * Classes::missing;
    const auto found =
        std::bit_cast<std::uint64_t>(loadPacket(classes.typed<std::uint8_t>(), batch, classes.size));
    return mapBatch(std::bit_cast<Batch<std::uint8_t>>(found | dropped),
                    [](std::uint8_t byte) { return int{byte}; });
  }
};

struct SumPowers {
  using Value = PowerSums;

  static constexpr bool boundByMemory = true;

  ArrayView values;
  RowFilter rows;
  Frame frame;

  WARPLENS_HD void operator()(Index batch, Value& total) const {
    RowBits kept = rows.keptOf(batch, values.size);
    if (kept == 0) return;
    const Batch<double> found = valueBatch(values, batch);
    kept &= finiteRowsOf(found);
    total.add(offsetsOf(found, frame, kept), countBits(kept));
  }
};

}  // namespace warplens::relating
