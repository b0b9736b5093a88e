// The worker's part of a scatter plot.
#pragma once

#include "app/project/result.hpp"
#include "widgets/plots/scatter_plot.hpp"

namespace warplens::gui {

struct ScatterQuery {
  Column x;
  Column y;
  std::optional<Column> color;
  /// Of the k-means run that made `color`.
  std::optional<project::ClusterPicture> clusters;
  std::optional<Selection> selection;
  /// In device pixels. If `fit`, its ranges are ignored and those of the data are taken.
  Viewport viewport;
  bool fit = false;
};

struct ScatterAnswer {
  widgets::ScatterPicture picture;
  Viewport viewport;
  std::optional<Groups> groups;
  std::vector<widgets::Legend::Entry> legend;
};

/// Answers one plot's queries, on one worker. It remembers what a pan or a moving brush would repeat.
class ScatterAnswerer {
 public:
  ScatterAnswer answer(const Executor& executor, const ScatterQuery& query);

 private:
  template <class Key, class Value>
  struct Memo {
    std::optional<Key> key;
    Value value;

    const Value& get(const Key& wanted, const auto& make) {
      if (key != wanted) value = make();
      key = wanted;
      return value;
    }
  };
  using ArrayIds = std::array<std::uint64_t, 3>;

  void color(const Executor& executor, const ScatterQuery& query, ScatterData& data, ScatterAnswer& answer);
  /// Gives the rows in view.
  Index draw(const Executor& executor, const ScatterData& data, ScatterAnswer& answer);

  Memo<std::uint64_t, Groups> groups_;
  Memo<ArrayIds, std::vector<std::pair<double, double>>> groupMeans_;
  Memo<std::pair<ArrayIds, Viewport>, widgets::DensityImage> backdrop_;
};

struct HoveredRow {
  QPointF position;
  QString text;
};

/// The row nearest to the middle of `around`, with its first values; the plotted columns come first.
std::optional<HoveredRow> describeNearestRow(const Executor& executor, const Table& table,
                                             const ScatterQuery& query, const Viewport& around);

}  // namespace warplens::gui
