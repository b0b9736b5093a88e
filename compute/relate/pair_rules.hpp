#pragma once

#include <tuple>

#include "compute/core/selection.hpp"
#include "compute/relate/frame.hpp"

namespace warplens::relating {

/// Two columns, of which only the kept rows that have both values count.
struct Pair {
  ArrayView x;
  ArrayView y;
  RowFilter rows;

  /// Calls `use(xs, ys, complete)`, unless no row of the batch is kept.
  template <class Use>
  WARPLENS_HD void read(Index batch, const Use& use) const {
    const RowBits kept = rows.keptOf(batch, x.size);
    if (kept == 0) return;
    const Batch<double> xs = valueBatch(x, batch);
    const Batch<double> ys = valueBatch(y, batch);
    use(xs, ys, kept & finiteRowsOf(xs) & finiteRowsOf(ys));
  }
};

struct SumPair {
  struct Value {
    PowerSums x;
    PowerSums y;
    BoundedSum products;

    WARPLENS_HD void merge(const Value& other) {
      x.merge(other.x);
      y.merge(other.y);
      products.merge(other.products);
    }
  };

  Pair pair;
  Frame xFrame;
  Frame yFrame;

  WARPLENS_HD void operator()(Index batch, Value& total) const {
    pair.read(batch, [&](const Batch<double>& xs, const Batch<double>& ys, RowBits complete) {
      Batch<double> terms = offsetsOf(xs, xFrame, complete);
      const Batch<double> yOffsets = offsetsOf(ys, yFrame, complete);
      total.x.add(terms, countBits(complete));
      total.y.add(yOffsets, countBits(complete));
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row) terms[row] *= yOffsets[row];
      total.products.add(terms);
    });
  }
};

struct BoundPair {
  struct Value {
    Interval x{infinity, -infinity};
    Interval y{infinity, -infinity};

    WARPLENS_HD void merge(const Value& other) {
      x = {std::min(x.low, other.x.low), std::max(x.high, other.x.high)};
      y = {std::min(y.low, other.y.low), std::max(y.high, other.y.high)};
    }
  };

  Pair pair;

  WARPLENS_HD void operator()(Index batch, Value& total) const {
    pair.read(batch, [&](const Batch<double>& xs, const Batch<double>& ys, RowBits complete) {
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row) {
        if (hasRow(complete, row)) total.merge({{xs[row], xs[row]}, {ys[row], ys[row]}});
      }
    });
  }
};

/// Gives each row its code among a column's distinct values, or `nowhere` if it is not to be ranked.
struct PlaceRanked {
  ArrayView codes;
  /// The column itself, and the one that it is paired with, which may be the same.
  Pair pair;

  auto rowInputs() { return std::tie(codes, pair.x, pair.y, pair.rows); }

  WARPLENS_HD Batch<int> operator()(Index batch) const {
    Batch<int> places = allNowhere();
    pair.read(batch, [&](const Batch<double>& /*xs*/, const Batch<double>& /*ys*/, RowBits complete) {
      const Batch<int> found = loadPacket(codes.typed<int>(), batch, codes.size);
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row) places[row] = hasRow(complete, row) ? found[row] : nowhere;
    });
    return places;
  }
};

/// Gives twice each code's average rank's distance from the middle one, which is whole and no greater than
/// the number of ranked rows.
struct CentreRanks {
  /// For each code, and one more, it has the number of ranked rows with a lower one.
  const Index* before;
  /// It is the number of ranked rows below all these codes, less that of the others.
  Index shift;
  Index* ofCode;

  WARPLENS_HD void operator()(Index code) const { ofCode[code] = before[code] + before[code + 1] + shift; }
};

struct WriteRanks {
  PlaceRanked placesOf;
  const Index* ofCode;
  ArrayWriter ranks;

  WARPLENS_HD void operator()(Index batch) const {
    const Batch<double> found = mapBatch(placesOf(batch), [&](int code) {
      return code == nowhere ? notANumber : static_cast<double>(ofCode[code]);
    });
    const Index rows = placesOf.codes.size;
    if (ranks.type == ScalarType::float64) {
      storePacket(static_cast<double*>(ranks.data), batch, rows, found);
    } else {
      storePacket(static_cast<float*>(ranks.data), batch, rows,
                  mapBatch(found, [](double rank) { return static_cast<float>(rank); }));
    }
  }
};

}  // namespace warplens::relating
