#include "compute/shards/exchange.hpp"

#include <numeric>

namespace warplens {
namespace {

using HostBits = std::vector<std::uint8_t>;

Buffer<std::byte> bytesOn(const Executor& executor, Device device, Index size) {
  return device == Device::cpu ? hostBuffer<std::byte>(size) : executor.allocate<std::byte>(size);
}

Buffer<std::byte> copiedTo(const Executor& executor, Device device, const Buffer<std::byte>& bytes) {
  Buffer<std::byte> copy = bytesOn(executor, device, bytes.size());
  executor.copy(copy.data(), bytes.data(), bytes.size());
  return copy;
}

/// Gives the validity bits of a range, with the first in the lowest bit.
HostBits validBitsIn(const Executor& executor, const Array& array, Range range) {
  HostBits bits(divideUp(range.size(), 8), 0xff);
  if (!array.hasValidBits() || range.empty()) return bits;
  const Index first = range.begin / 8;
  HostBits held = executor.download(array.validBits().data() + first, divideUp(range.end, 8) - first);
  held.push_back(0);
  for (std::size_t i = 0; i < bits.size(); ++i)
    bits[i] = static_cast<std::uint8_t>((held[i] | held[i + 1] << 8) >> range.begin % 8);
  return bits;
}

Buffer<std::uint8_t> joinValidBits(const Executor& executor, Device device,
                                   const std::vector<HostBits>& parts, const std::vector<Index>& sizes) {
  const Index total = std::reduce(sizes.begin(), sizes.end());
  HostBits joined(divideUp(total, 8) + 1);
  Index at = 0;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (Index i = 0; i < std::ssize(parts[part]); ++i) {
      const Index used = std::min<Index>(8, sizes[part] - 8 * i);
      const unsigned bits = (parts[part][i] & ((1U << used) - 1)) << at % 8;
      joined[at / 8] |= static_cast<std::uint8_t>(bits);
      joined[at / 8 + 1] |= static_cast<std::uint8_t>(bits >> 8);
      at += used;
    }
  }
  auto bits = bytesOn(executor, device, divideUp(total, 8)).as<std::uint8_t>();
  executor.copy(bits.data(), joined.data(), bits.size());
  return bits;
}

Array exchangeWith(const Executor& executor, const Array& array, const std::vector<Range>& outgoing,
                   bool anyHasValidBits) {
  const Shards& shards = executor.shards();
  const int self = shards.rank();
  const Index width = sizeOf(array.type());
  const auto bytesFor = [&](int to) {
    return array.bytes().part(outgoing[to].begin * width, outgoing[to].size() * width);
  };
  const bool isOnHost = array.device() == Device::cpu;

  // MPI is given only the host's memory.
  std::vector<Buffer<std::byte>> staged(shards.count());
  std::vector<std::span<const std::byte>> sent(shards.count());
  for (int to = 0; to < shards.count(); ++to) {
    if (to == self) continue;
    staged[to] = isOnHost ? bytesFor(to) : copiedTo(executor, Device::cpu, bytesFor(to));
    sent[to] = {staged[to].data(), static_cast<std::size_t>(staged[to].size())};
  }
  std::vector<Index> sizes;
  std::vector<Buffer<std::byte>> places;
  std::vector<Buffer<std::byte>> received;
  Buffer<std::byte> result;
  shards.exchange(sent, [&](const std::vector<Index>& announced) {
    sizes = announced;
    sizes[self] = bytesFor(self).size();
    result = bytesOn(executor, array.device(), std::reduce(sizes.begin(), sizes.end()));
    std::vector<std::span<std::byte>> incoming;
    Index at = 0;
    for (int from = 0; from < shards.count(); ++from) {
      places.push_back(result.part(at, sizes[from]));
      at += sizes[from];
      if (from == self) {
        received.push_back(bytesFor(self));
      } else {
        received.push_back(isOnHost ? places.back() : hostBuffer<std::byte>(sizes[from]));
      }
      incoming.emplace_back(received.back().data(), announced[from]);
    }
    return incoming;
  });
  for (int from = 0; from < shards.count(); ++from) {
    if (received[from].data() != places[from].data())
      executor.copy(places[from].data(), received[from].data(), sizes[from]);
    sizes[from] /= width;
  }
  if (!anyHasValidBits) return {array.type(), result, {}, array.rescale()};

  std::vector<HostBits> bits(shards.count());
  for (int to = 0; to < shards.count(); ++to) bits[to] = validBitsIn(executor, array, outgoing[to]);
  return {array.type(), result,
          joinValidBits(executor, array.device(), shards.allToAll(std::move(bits)), sizes), array.rescale()};
}

/// Gives what each rank wants of this one's elements, or nothing if each wants just its own.
std::optional<std::vector<Range>> rangesToSend(const Shards& shards, Index held, Range wanted) {
  const Partition partition = shards.partitionOf(held);
  const Range own = partition.own();
  std::vector<Range> ranges = shards.allGather(wanted);
  bool staysPut = true;
  for (int to = 0; to < shards.count(); ++to) {
    const Range theirs = partition.of(to);
    staysPut = staysPut && (ranges[to] == theirs || (ranges[to].empty() && theirs.empty()));
    const Range common = ranges[to].within(own);
    ranges[to] = {common.begin - own.begin, common.end - own.begin};
  }
  return staysPut ? std::nullopt : std::optional(ranges);
}

}  // namespace

Array exchangeRanges(const Executor& executor, const Array& array, const std::vector<Range>& outgoing) {
  if (executor.shards().isAlone()) return ownRange(executor, array, outgoing.front());
  return exchangeWith(executor, array, outgoing, executor.shards().any(array.hasValidBits()));
}

std::vector<Range> incomingRanges(const Shards& shards, const std::vector<Range>& outgoing) {
  std::vector<Range> incoming = shards.allToAll(outgoing);
  for (Index next = 0; Range& range : incoming) {
    range = {next, next + range.size()};
    next = range.end;
  }
  return incoming;
}

Array fetchRange(const Executor& executor, const Array& array, Range wanted) {
  const auto outgoing = rangesToSend(executor.shards(), array.size(), wanted);
  return outgoing ? exchangeRanges(executor, array, *outgoing) : array;
}

Table fetchRange(const Executor& executor, const Table& table, Range wanted) {
  const auto outgoing = rangesToSend(executor.shards(), table.rows(), wanted);
  if (!outgoing) return table;
  Table fetched = table;
  for (Column& column : fetched.columns) column.values = exchangeRanges(executor, column.values, *outgoing);
  return fetched;
}

Table replicate(const Executor& executor, const Table& table) {
  return fetchRange(executor, table, {0, totalRows(executor, table)});
}

Array replicate(const Executor& executor, const Array& array) {
  return fetchRange(executor, array, {0, totalSize(executor, array)});
}

Array ownRange(const Executor& executor, const Array& array, Range range) {
  if (range.size() == array.size()) return array;
  const Index width = sizeOf(array.type());
  const Buffer<std::byte> bytes =
      copiedTo(executor, array.device(), array.bytes().part(range.begin * width, range.size() * width));
  if (!array.hasValidBits()) return {array.type(), bytes, {}, array.rescale()};
  return {array.type(), bytes,
          joinValidBits(executor, array.device(), {validBitsIn(executor, array, range)}, {range.size()}),
          array.rescale()};
}

Table ownShare(const Executor& executor, const Table& whole) {
  const Range own = executor.shards().evenly(whole.rows()).own();
  Table share = whole;
  for (Column& column : share.columns) column.values = ownRange(executor, column.values, own);
  return share;
}

}  // namespace warplens
