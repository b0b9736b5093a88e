#pragma once

#include "compute/backend/loops.hpp"
#include "compute/components/part_rules.hpp"
#include "compute/core/selection.hpp"
#include "compute/masks/connect.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::measuring {

template <class T>
Buffer<T> startValues(const Executor& executor, Index count) {
  auto values = executor.allocate<T>(count);
  forEach(executor, count, StartValues<T>{values.data()});
  return values;
}

/// A *part* is what lies of an object in one slab. A rank measures its parts, and the results are merged on
/// the ranks that hold the objects' *rows*, which are shared out evenly. So no rank needs a total for every
/// object. With one shard, parts and rows are the objects themselves, and nothing is copied.
///
/// The constructor and the functions that move values are collective.
class Parts {
 public:
  Parts(const Executor& executor, const Labeling& objects);

  [[nodiscard]] const Labeling& objects() const { return objects_; }
  /// Its labels are those of the parts, in the order of their objects, whose labels are its numbers.
  [[nodiscard]] LabelsView view() const { return parts_.view(); }
  [[nodiscard]] Index count() const { return parts_.count; }
  /// Gives the rows that this rank holds.
  [[nodiscard]] Range rows() const { return rows_.own(); }
  /// Gives the place in the whole volume of the slab's first voxel.
  [[nodiscard]] Index firstVoxel() const { return objects_.runs.slab.voxels().begin; }

  /// Gives, for each rank, the stretch of some ascending labels whose rows it holds. It is not collective.
  [[nodiscard]] std::vector<Range> byHolder(const Executor& executor, const Buffer<Index>& labels) const;

  /// Merges the values of each object's parts, taken as `Merged`, and gives the values of this rank's rows.
  template <class Merged, class T>
  [[nodiscard]] Buffer<T> toRows(const Executor& executor, const Buffer<T>& ofParts) const {
    static_assert(sizeof(Merged) == sizeof(T));
    if (executor.shards().isAlone()) return ofParts;
    const auto arrived = exchangeRanges(executor, ofParts.template as<Merged>(), outgoing_);
    const auto ofRows = startValues<Merged>(executor, rows().size());
    for (const Range sent : incoming_) {
      forEach(executor, sent.size(),
              MergeParts<Merged>{arrivals_.data() + sent.begin, arrived.data() + sent.begin, rows().begin + 1,
                                 ofRows.data()});
    }
    return ofRows.template as<T>();
  }

  /// Gives each part the value of its object's row.
  template <class T>
  [[nodiscard]] Buffer<T> toParts(const Executor& executor, const Buffer<T>& ofRows) const {
    if (executor.shards().isAlone()) return ofRows;
    const auto replies = executor.allocate<T>(arrivals_.size());
    forEach(executor, replies.size(),
            CopyToParts<T>{arrivals_.data(), ofRows.data(), rows().begin + 1, replies.data()});
    return exchangeRanges(executor, replies, incoming_);
  }

  /// Gives each part its flag among those of the rows, which may be shared out in any way.
  [[nodiscard]] Buffer<std::uint8_t> flagsOf(const Executor& executor, const Selection& rows) const;

 private:
  Labeling objects_;
  Labeling parts_;
  Partition rows_;
  /// For each rank, these are the parts whose rows it holds.
  std::vector<Range> outgoing_;
  /// These are the labels of all ranks' parts whose rows are here, and each rank's stretch of them.
  Buffer<Index> arrivals_;
  std::vector<Range> incoming_;
};

}  // namespace warplens::measuring
