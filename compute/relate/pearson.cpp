#include "compute/relate/pearson.hpp"

#include <optional>

#include "compute/relate/products.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::relating {
namespace {

/// The sums behind every r. A column's powers over the rows that it shares with another are its products with
/// that one's presence.
class PairSums {
 public:
  PairSums(const Executor& executor, const std::vector<Factor>& offsets,
           const std::vector<Summary>& summaries, RowFilter rows)
      : columns_(std::ssize(offsets)),
        rows_(offsets.front().values.size),
        products_(executor, offsets, rows) {
    // The columns with no gaps are all present in the same rows.
    std::vector<Factor> presences;
    std::optional<Index> ofWhole;
    bool areCentred = rows.flags == nullptr;
    for (Index i = 0; i < columns_; ++i) {
      const bool isWhole = summaries[i].finite == rows_;
      areCentred = areCentred && isWhole && isCentred(offsets[i], summaries[i], products_.at(i, i));
      presenceOf_.push_back(isWhole && ofWhole ? *ofWhole : std::ssize(presences));
      if (isWhole) ofWhole = presenceOf_.back();
      if (presenceOf_.back() == std::ssize(presences))
        presences.push_back(Factor::presenceOf(offsets[i].values));
    }
    if (areCentred) return;

    std::vector<Factor> powers = offsets;
    for (const Factor& offset : offsets) powers.push_back({offset.values, offset.frame, true});
    powers.insert(powers.end(), presences.begin(), presences.end());
    byPresence_.emplace(executor, powers, presences, rows);
  }

  [[nodiscard]] long double products(Index i, Index j) const { return products_.at(i, j); }

  /// Those of column i, over the rows that j has too.
  [[nodiscard]] Powers powers(Index i, Index j) const {
    if (!byPresence_) return Products::powersOf(rows_, 0, products_.at(i, i), rows_);
    const Index other = presenceOf_[j];
    return Products::powersOf(byPresence_->at(2 * columns_ + presenceOf_[i], other),
                              byPresence_->at(i, other), byPresence_->at(columns_ + i, other), rows_);
  }

 private:
  /// The offsets from a mean sum to zero but for its rounding, which counts if the values differ only in
  /// their last digits.
  static bool isCentred(const Factor& offset, const Summary& summary, long double squares) {
    const long double rounding = offset.frame.scaledPivot * 0x1p-52L;
    return summary.min == summary.max || rounding * rounding * summary.finite <= squares * 1e-12L;
  }

  Index columns_;
  Index rows_;
  Products products_;
  std::vector<Index> presenceOf_;
  std::optional<Products> byPresence_;
};

}  // namespace

Matrix pearson(const Executor& executor, const std::vector<Array>& columns, RowFilter rows) {
  const Index count = std::ssize(columns);
  Matrix r(count, std::vector(count, notANumber));
  if (count == 0 || columns.front().size() == 0) return r;
  std::vector<Summary> summaries;
  std::vector<Factor> offsets;
  for (const Array& column : columns) {
    const Summary& summary = summaries.emplace_back(summarize(executor, column));
    offsets.push_back({column.view(), Frame::around(summary.mean, {summary.min, summary.max})});
  }
  const PairSums sums(executor, offsets, summaries, rows);

  const auto varies = [&](Index i) { return summaries[i].min < summaries[i].max; };
  for (Index i = 0; i < count; ++i) {
    for (Index j = i; j < count && varies(i); ++j) {
      const Powers x = sums.powers(i, j);
      const Powers y = sums.powers(j, i);
      if (x.count < 2 || !varies(j)) continue;
      const double found = x.isAccurate() && y.isAccurate()
                               ? correlationOf(x, y, sums.products(i, j))
                               : fitLine(executor, columns[i], columns[j], rows).r;
      r[i][j] = r[j][i] = i == j && !std::isnan(found) ? 1 : found;
    }
  }
  return r;
}

}  // namespace warplens::relating
