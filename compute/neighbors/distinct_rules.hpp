#pragma once

#include "compute/core/stir.hpp"
#include "compute/neighbors/distinct.hpp"

namespace warplens::neighbors {

struct HashRow {
  clustering::WeightedRows rows;
  const std::uint8_t* incomplete;
  std::uint64_t* hashes;
  WordsView keys;
  WordsView order;

  WARPLENS_HD void operator()(Index row) const {
    std::uint64_t hash = 1;
    for (int column = 0; column < rows.count; ++column) {
      // A round number has only high bits, which take a second stir to reach the low ones.
      hash = stir(stir(hash, std::bit_cast<std::uint64_t>(rows.columns[column].values.value(row) + 0.0)), 0);
    }
    // Incomplete rows sort last.
    hashes[row] = incomplete[row] != 0 ? ~std::uint64_t{0} : hash >> 1;
    keys.set(row, hashes[row]);
    order.set(row, row);
  }
};

/// Should two hashes collide, equal rows may be taken for distinct ones, but never the reverse.
struct MarkFirsts {
  clustering::WeightedRows rows;
  WordsView keys;
  WordsView order;
  std::uint8_t* isFirst;

  WARPLENS_HD void operator()(Index place) const {
    bool repeats = place > 0 && keys.get(place) == keys.get(place - 1);
    for (int column = 0; repeats && column < rows.count; ++column) {
      const ArrayView& values = rows.columns[column].values;
      repeats = values.value(static_cast<Index>(order.get(place))) ==
                values.value(static_cast<Index>(order.get(place - 1)));
    }
    isFirst[place] = repeats ? 0 : 1;
  }
};

struct LinkToFirst {
  WordsView order;
  const Index* placesOfFirsts;
  Index distinct;
  WordsView firsts;
  std::int32_t* firstOfRow;

  WARPLENS_HD void operator()(Index place) const {
    const Index set = countAtMost(placesOfFirsts, distinct, place) - 1;
    const std::uint64_t first = order.get(placesOfFirsts[set]);
    firstOfRow[order.get(place)] = static_cast<std::int32_t>(first);
    if (placesOfFirsts[set] == place) firsts.set(set, first);
  }
};

}  // namespace warplens::neighbors
