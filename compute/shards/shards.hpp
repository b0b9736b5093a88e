#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "compute/shards/communicator.hpp"
#include "compute/shards/packing.hpp"
#include "compute/shards/partition.hpp"

namespace warplens {

class Rounds;

/// The ranks that share some data, as one thread of one of them sees them. By default there is just one.
///
/// Every rank runs the same code on its own rows or slab. The *collective* functions must be called by all
/// ranks in the same order, from the thread that owns this, and so never within a parallel loop, under a
/// lock, or on a condition that only some ranks meet. Values are whatever packing.hpp takes.
class Shards {
 public:
  Shards() = default;
  explicit Shards(std::unique_ptr<Communicator> communicator);

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] bool isFirst() const { return rank_ == 0; }
  [[nodiscard]] bool isAlone() const { return count_ == 1; }

  /// Shares out that many rows evenly. The first rank has some if any has.
  [[nodiscard]] Partition evenly(Index total) const;
  /// A volume's slices are always shared out evenly.
  [[nodiscard]] Slab slabOf(const Shape& shape) const { return Slab::of(shape, evenly(shape[2]).own()); }

  /// It is what this process has sent to other ranks so far, on all threads.
  static Index bytesSent();

  // The rest is collective.

  /// Gives the same ranks, for another thread.
  [[nodiscard]] Shards duplicate() const;

  /// Runs `work`. If that throws on any rank, this throws on all, and the error is that of the lowest rank
  /// that had one. The other ranks leave `work` at their next collective call, past every handler. So a `try`
  /// around work that may fail on only some ranks needs this inside it.
  void together(const std::function<void()>& work) const;

  /// Each rank gives a value for every rank, and gets the one that every rank gave for it.
  template <class T>
  [[nodiscard]] std::vector<T> allToAll(std::vector<T> outgoing) const {
    if (isAlone()) return outgoing;
    std::vector<packing::Bytes> packed(count_);
    for (int to = 0; to < count_; ++to) {
      if (to != rank_) packed[to] = packing::pack(std::exchange(outgoing[to], {}));
    }
    return unpackAll(exchangeBytes({packed.begin(), packed.end()}), std::move(outgoing[rank_]));
  }

  /// Gives every rank's value, in the order of the ranks.
  template <class T>
  [[nodiscard]] std::vector<T> allGather(T own) const {
    if (isAlone()) return unpackAll({{}}, std::move(own));
    const packing::Bytes packed = packing::pack(own);
    return unpackAll(exchangeBytes(std::vector<std::span<const std::byte>>(count_, packed)), std::move(own));
  }

  /// Gives the value that one rank has. Those of the others are ignored.
  template <class T>
  [[nodiscard]] T broadcast(T value, int from = 0) const {
    if (isAlone()) return value;
    const packing::Bytes packed = rank_ == from ? packing::pack(value) : packing::Bytes();
    const auto received = exchangeBytes(std::vector<std::span<const std::byte>>(count_, packed));
    if (rank_ == from) return value;
    return packing::unpack<T>(received[from]);
  }

  /// Only the first rank runs `work`, which must not be collective. All get its error.
  void onFirst(const std::function<void()>& work) const {
    together([&] {
      if (isFirst()) work();
    });
  }

  /// Does the same, and gives all its value.
  template <class Work>
  [[nodiscard]] auto valueOfFirst(const Work& work) const {
    decltype(work()) value{};
    onFirst([&] { value = work(); });
    return broadcast(std::move(value));
  }

  /// Joins the ranks' values by `merge`, in the order of the ranks.
  template <class Value>
  [[nodiscard]] Value merged(Value own) const {
    if (isAlone()) return own;
    std::vector<Value> values = allGather(std::move(own));
    for (int other = 1; other < count_; ++other) values.front().merge(values[other]);
    return std::move(values.front());
  }

  /// Gives the ranks' lists one after another.
  template <class T>
  [[nodiscard]] std::vector<T> concatenated(std::vector<T> own) const {
    if (isAlone()) return own;
    std::vector<T> all;
    for (std::vector<T>& list : allGather(std::move(own)))
      all.insert(all.end(), std::make_move_iterator(list.begin()), std::make_move_iterator(list.end()));
    return all;
  }

  [[nodiscard]] Index sum(Index own) const;
  [[nodiscard]] Index min(Index own) const;
  [[nodiscard]] Index max(Index own) const;
  [[nodiscard]] bool any(bool own) const { return max(own ? 1 : 0) == 1; }
  [[nodiscard]] bool all(bool own) const { return !any(!own); }
  /// Adds lists of one length, place by place. Sums wrap around, as the atomics that make them do.
  [[nodiscard]] std::vector<Index> sumEach(std::vector<Index> own) const;

  /// Tells where this rank's rows lie among those of all.
  [[nodiscard]] Partition partitionOf(Index ownRows) const;

  /// Sends `outgoing[r]` to each other rank r, with no copy. `place` gets the size of what each other rank
  /// sends, and says where on the host that is to go.
  using Placer = std::function<std::vector<std::span<std::byte>>(const std::vector<Index>& sizes)>;
  void exchange(const std::vector<std::span<const std::byte>>& outgoing, const Placer& place) const;

 private:
  [[nodiscard]] std::vector<packing::Bytes> exchangeBytes(
      const std::vector<std::span<const std::byte>>& outgoing) const;

  template <class T>
  [[nodiscard]] std::vector<T> unpackAll(std::vector<packing::Bytes> received, T own) const {
    std::vector<T> values(count_);
    for (int from = 0; from < count_; ++from) {
      if (from != rank_) values[from] = packing::unpack<T>(std::exchange(received[from], {}));
    }
    values[rank_] = std::move(own);
    return values;
  }

  std::shared_ptr<Rounds> rounds_;
  int rank_ = 0;
  int count_ = 1;
};

}  // namespace warplens
