#include "compute/shards/shards.hpp"

#include <numeric>

#include "compute/shards/merge_each.hpp"
#include "compute/shards/rounds.hpp"

namespace warplens {
namespace {

constexpr auto wrappingSum = [](Index a, Index b) {
  return static_cast<Index>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
};

}  // namespace

Shards::Shards(std::unique_ptr<Communicator> communicator)
    : rank_(communicator->rank()), count_(communicator->size()) {
  if (!isAlone()) rounds_ = std::make_shared<Rounds>(std::move(communicator));
}

Partition Shards::evenly(Index total) const {
  Partition partition{.rank = rank_};
  for (Index holder = 0; holder <= count_; ++holder)
    partition.starts.push_back(holder * (total / count_) + std::min(holder, total % count_));
  return partition;
}

Index Shards::bytesSent() {
  return Rounds::bytesSent();
}

Shards Shards::duplicate() const {
  return isAlone() ? Shards() : Shards(rounds_->duplicateCommunicator());
}

void Shards::together(const std::function<void()>& work) const {
  isAlone() ? work() : rounds_->together(work);
}

Index Shards::sum(Index own) const {
  const std::vector<Index> terms = allGather(own);
  return std::reduce(terms.begin(), terms.end());
}

Index Shards::min(Index own) const {
  return std::ranges::min(allGather(own));
}

Index Shards::max(Index own) const {
  return std::ranges::max(allGather(own));
}

std::vector<Index> Shards::sumEach(std::vector<Index> own) const {
  // A short list is sent whole, which takes one round instead of two.
  constexpr std::size_t shortList = 1024;
  if (own.size() > shortList) return mergeEach(*this, std::move(own), wrappingSum);
  std::vector<std::vector<Index>> lists = allGather(std::move(own));
  for (const std::vector<Index>& later : lists | std::views::drop(1))
    std::ranges::transform(lists.front(), later, lists.front().begin(), wrappingSum);
  return std::move(lists.front());
}

Partition Shards::partitionOf(Index ownRows) const {
  Partition partition{.starts = {0}, .rank = rank_};
  for (const Index rows : allGather(ownRows)) partition.starts.push_back(partition.total() + rows);
  return partition;
}

void Shards::exchange(const std::vector<std::span<const std::byte>>& outgoing, const Placer& place) const {
  if (isAlone()) {
    place({0});
  } else {
    rounds_->exchange(outgoing, place);
  }
}

std::vector<packing::Bytes> Shards::exchangeBytes(
    const std::vector<std::span<const std::byte>>& outgoing) const {
  std::vector<packing::Bytes> received;
  exchange(outgoing, [&](const std::vector<Index>& sizes) {
    for (const Index size : sizes) received.emplace_back(size);
    return std::vector<std::span<std::byte>>(received.begin(), received.end());
  });
  return received;
}

}  // namespace warplens
