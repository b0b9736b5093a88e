#include "compute/join/hash_table.hpp"

#include <format>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/loops.hpp"

namespace warplens::joining {
namespace {

struct HashTable {
  HashPlaces places;
  Buffer<int> keyAt;
  Buffer<std::uint64_t> entries;
};

/// It is at most two fifths full. A try that leaves a key with no place is rare, and the next has another
/// hash.
HashTable buildHashTable(const Executor& executor, const KeysView& keys) {
  constexpr Index mostKeys = 800'000'000;
  const Index size = keys.first.size;
  if (size > mostKeys) {
    throw ParameterError("on", std::format("the other table has {}, but the most is {}",
                                           formatCount(size, "distinct key"), formatCount(mostKeys)));
  }
  const auto words = executor.allocate<std::uint64_t>(size);
  const auto present = executor.allocate<std::uint8_t>(divideUp(size, quadSize));
  for (std::uint64_t attempt = 1;; ++attempt) {
    const HashPlaces places{static_cast<std::uint32_t>(8 * divideUp(size * 5 / 4 + 32, 8)), mixBits(attempt)};
    forEach(executor, present.size(), FindWords{keys, places.seed, words.data(), present.data()}, quadSize);
    const auto keyAt = executor.filled<int>(places.slots(), 0xFF);
    if (reduce(executor, size, InsertKeys{words.data(), present.data(), places, keyAt.data()}).count > 0)
      continue;
    const auto entries = executor.allocate<std::uint64_t>(places.slots(), MemoryUse::scratch);
    forEach(executor, entries.size(), WriteEntries{words.data(), places, keyAt.data(), entries.data()});
    return {places, keyAt, entries};
  }
}

}  // namespace

KeyArrays::KeyArrays(const Executor& executor, Table keys) : keys_(std::move(keys)) {
  std::vector<ArrayView> others;
  for (const Column& key : std::span(keys_.columns).subspan(1)) others.push_back(key.values.view());
  others_ = executor.upload(others);
}

Lookup lookUp(const Executor& executor, const Table& keys, const Table& distinct) {
  const KeyArrays rows(executor, keys);
  const KeyArrays known(executor, distinct);
  const auto [places, keyAt, entries] = buildHashTable(executor.alone(), known.view());

  executor.report("Matching", 0, 1);
  Lookup found{executor.allocate<int>(keys.rows()), keyAt, executor.filled<std::uint8_t>(distinct.rows())};
  found.matched =
      reduce(executor.alone(), divideUp(keys.rows(), quadSize),
             LookUp{rows.view(), known.view(), places, keyAt.data(), entries.data(), found.slots.data()})
          .count;
  forEach(executor, entries.size(), MarkSeenKeys{entries.data(), keyAt.data(), found.isSeen.data()});
  return found;
}

}  // namespace warplens::joining
