#include "compute/shards/shards.hpp"

#include <numeric>

#include "compute/shards/rounds.hpp"

namespace warplens {
namespace {

void addEach(std::vector<Index>& sums, const std::vector<Index>& terms) {
  std::ranges::transform(sums, terms, sums.begin(), [](Index a, Index b) {
    return static_cast<Index>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
  });
}

std::vector<Index> sumOfLists(std::vector<std::vector<Index>> lists) {
  for (const std::vector<Index>& list : lists | std::views::drop(1)) addEach(lists.front(), list);
  return std::move(lists.front());
}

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
  constexpr std::size_t shortList = 1024;
  if (isAlone() || own.size() <= shortList) return sumOfLists(allGather(std::move(own)));
  // Each rank adds up one stretch, so that what it sends does not grow with the number of ranks.
  const Partition stretches = evenly(std::ssize(own));
  std::vector<std::vector<Index>> outgoing(count_);
  for (int to = 0; to < count_; ++to)
    outgoing[to].assign(own.begin() + stretches.of(to).begin, own.begin() + stretches.of(to).end);
  own = {};
  return concatenated(sumOfLists(allToAll(std::move(outgoing))));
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
