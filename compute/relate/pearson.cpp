#include "compute/relate/pearson.hpp"

#include <optional>

#include "compute/relate/tile.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/shards/stretches.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::relating {
namespace {

/// It has the columns, each with the frame of its offsets, and the rows to heed.
class FramedColumns {
 public:
  using Work = std::function<void(const std::vector<Factor>& offsets, RowFilter rows)>;

  FramedColumns(const Executor& executor, const std::vector<Array>& columns,
                const std::vector<Summary>& summaries, RowFilter rows)
      // A shard with no rows may have no flags.
      : isFiltered_(executor.shards().any(rows.flags != nullptr)), wanted_(rows.wanted) {
    for (const Array& column : columns) table_.columns.push_back({.values = column});
    for (const Summary& summary : summaries)
      frames_.push_back(Frame::around(summary.mean, {summary.min, summary.max}));
    if (!isFiltered_) return;
    const std::shared_ptr<void> borrowed(const_cast<std::uint8_t*>(rows.flags), [](const void*) {});
    table_.columns.push_back(
        {.values = Array(Buffer<std::uint8_t>(borrowed, table_.rows(), executor.device()))});
  }

  [[nodiscard]] bool isFiltered() const { return isFiltered_; }
  [[nodiscard]] const Frame& frame(Index column) const { return frames_[column]; }

  /// Gives `work` this shard's part of the runs, which lie where one shard would have them.
  void forRuns(const Executor& executor, const Work& work) const {
    forAlignedStretches(executor, table_, Tile::runRows, [&](const Table& stretch, Index /*first*/) {
      std::vector<Factor> offsets(frames_.size());
      for (std::size_t i = 0; i < frames_.size(); ++i)
        offsets[i] = {stretch.columns[i].values.view(), frames_[i]};
      work(offsets,
           {isFiltered_ ? stretch.columns.back().values.view().typed<std::uint8_t>() : nullptr, wanted_});
    });
  }

 private:
  bool isFiltered_;
  std::uint8_t wanted_;
  /// The flags are its last column, so that they travel with their rows.
  Table table_;
  std::vector<Frame> frames_;
};

/// The sums behind every r. A column's powers over the rows that it shares with another are its products with
/// that one's presence.
class PairSums {
 public:
  PairSums(const Executor& executor, const FramedColumns& columns, const std::vector<Summary>& summaries,
           Index rows)
      : columns_(std::ssize(summaries)), rows_(rows), products_(columns_, columns_) {
    columns.forRuns(executor, [&](const std::vector<Factor>& offsets, RowFilter kept) {
      products_.add(executor, offsets, offsets, kept);
    });
    products_.addOtherShards(executor.shards());

    // The columns with no gaps are all present in the same rows.
    std::vector<Index> presentIn;
    std::optional<Index> ofWhole;
    bool areCentred = !columns.isFiltered();
    for (Index i = 0; i < columns_; ++i) {
      const bool isWhole = summaries[i].finite == rows_;
      areCentred = areCentred && isWhole && isCentred(columns.frame(i), summaries[i], products_.at(i, i));
      presenceOf_.push_back(isWhole && ofWhole ? *ofWhole : std::ssize(presentIn));
      if (isWhole) ofWhole = presenceOf_.back();
      if (presenceOf_.back() == std::ssize(presentIn)) presentIn.push_back(i);
    }
    if (!areCentred) byPresence_ = multiplyByPresence(executor, columns, presentIn);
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
  [[nodiscard]] Products multiplyByPresence(const Executor& executor, const FramedColumns& columns,
                                            const std::vector<Index>& presentIn) const {
    Products products(2 * columns_ + std::ssize(presentIn), std::ssize(presentIn));
    columns.forRuns(executor, [&](const std::vector<Factor>& offsets, RowFilter kept) {
      std::vector<Factor> powers = offsets;
      for (const Factor& offset : offsets) powers.push_back({offset.values, offset.frame, true});
      for (const Index column : presentIn) powers.push_back(Factor::presenceOf(offsets[column].values));
      products.add(executor, powers, std::span(powers).last(presentIn.size()), kept);
    });
    products.addOtherShards(executor.shards());
    return products;
  }

  /// The offsets from a mean sum to zero but for its rounding, which counts if the values differ only in
  /// their last digits.
  static bool isCentred(const Frame& frame, const Summary& summary, long double squares) {
    const long double rounding = frame.scaledPivot * 0x1p-52L;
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
  const Index size = count == 0 ? 0 : totalSize(executor, columns.front());
  if (size == 0) return r;
  std::vector<Summary> summaries(count);
  for (Index i = 0; i < count; ++i) summaries[i] = summarize(executor, columns[i]);
  const PairSums sums(executor, {executor, columns, summaries, rows}, summaries, size);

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
