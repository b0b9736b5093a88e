#include "compute/relate/correlate.hpp"

#include "compute/relate/pearson.hpp"
#include "compute/relate/ranking.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

using relating::Rankable;

Matrix spearman(const Executor& executor, const std::vector<Array>& columns, RowFilter rows) {
  const auto hasGaps = [&](const Array& column) {
    const Summary summary = summarize(executor, column);
    return summary.missing + summary.infinite > 0;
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
