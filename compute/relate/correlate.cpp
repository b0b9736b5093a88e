#include "compute/relate/correlate.hpp"

#include "compute/backend/counting.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/codes/codes.hpp"
#include "compute/relate/pair_rules.hpp"
#include "compute/relate/pearson.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

/// A column that is sorted once, and can then be ranked within any set of rows by counting.
class Rankable {
 public:
  Rankable(const Executor& executor, Array values) : values_(std::move(values)) {
    const Factorized factorized = factorize(executor, values_);
    codes_ = Array(factorized.codes);
    distinct_ = static_cast<int>(factorized.firstRows.size());
  }

  /// Ranks the kept rows in which both this column and `partner` are finite. The others are missing.
  [[nodiscard]] Array ranks(const Executor& executor, const Array& partner, RowFilter rows) const {
    const Index size = values_.size();
    const relating::PlaceRanked places{codes_.view(), {values_.view(), partner.view(), rows}};
    const Buffer<Index> before = countPlaces(executor, size, distinct_ + 1, places);
    const Index ranked = exclusiveSum(executor, before);
    const bool fitsFloat = ranked <= Index{1} << std::numeric_limits<float>::digits;
    return executor.makeArray(
        fitsFloat ? ScalarType::float32 : ScalarType::float64, size, {}, [&](ArrayWriter ranks) {
          forEach(executor, batchesOf(size), relating::WriteRanks{places, before.data(), ranked, ranks},
                  batchSize);
        });
  }

 private:
  Array values_;
  Array codes_;
  int distinct_ = 0;
};

Matrix spearman(const Executor& executor, const std::vector<Array>& columns, RowFilter rows) {
  const auto hasGaps = [&](const Array& column) {
    return summarize(executor, column).finite < column.size();
  };
  const bool anyHasGaps = std::ranges::any_of(columns, hasGaps);
  const Index count = std::ssize(columns);
  std::vector<Rankable> rankables;
  std::vector<Array> ranks;
  for (const Array& column : columns) {
    executor.report("Ranking", std::ssize(ranks), count);
    const Rankable rankable(executor, column);
    ranks.push_back(rankable.ranks(executor, column, rows));
    if (anyHasGaps) rankables.push_back(rankable);
  }
  Matrix r = relating::pearson(executor, ranks, {});

  // The gaps of one column change the ranks of the other.
  const auto ranksBeside = [&](Index i, Index j) {
    return hasGaps(columns[j]) ? rankables[i].ranks(executor, columns[j], rows) : ranks[i];
  };
  for (Index i = 0; i < count && anyHasGaps; ++i) {
    executor.report("Ranking pairs with gaps", i * (i - 1), count * (count - 1) + 1);
    for (Index j = 0; j < i; ++j) {
      if (hasGaps(columns[i]) || hasGaps(columns[j]))
        r[i][j] = r[j][i] = fitLine(executor, ranksBeside(i, j), ranksBeside(j, i)).r;
    }
  }
  return r;
}

}  // namespace

Matrix correlate(const Executor& executor, const std::vector<Array>& columns, CorrelationMethod method,
                 RowFilter rows) {
  return method == CorrelationMethod::pearson ? relating::pearson(executor, columns, rows)
                                              : spearman(executor, columns, rows);
}

}  // namespace warplens
