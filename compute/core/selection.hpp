#pragma once

#include <optional>

#include "compute/core/batch.hpp"

namespace warplens {

/// Some of a table's rows.
struct Selection {
  /// 1 or 0 for each row.
  Buffer<std::uint8_t> flags;
  Index count = 0;
};

/// Which rows a rule is to heed: those whose flag is `wanted`, or all if there are no flags.
struct RowFilter {
  const std::uint8_t* flags = nullptr;
  std::uint8_t wanted = 1;

  static RowFilter of(const std::optional<Selection>& selection) {
    return {selection ? selection->flags.data() : nullptr};
  }

  [[nodiscard]] WARPLENS_HD bool keeps(Index row) const { return flags == nullptr || flags[row] == wanted; }

  /// Of a table of `size` rows.
  [[nodiscard]] WARPLENS_HD RowBits keptOf(Index batch, Index size) const {
    const RowBits rows = rowsOf(batch, size);
    if (flags == nullptr) return rows;
    const RowBits set = bitsOfFlags(std::bit_cast<std::uint64_t>(loadPacket(flags, batch, size)));
    return rows & (wanted == 1 ? set : ~set);
  }
};

}  // namespace warplens
