#include "tests/support/backend_test.hpp"

#include <cstring>
#include <numeric>

#include "compute/backend/primitives.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

WARPLENS_TEST_ON_BOTH_BACKENDS(Backend);

template <class Key, class Value>
void expectStableSort(const Executor& executor, Index size, int bits) {
  const auto keys = uniformIntegers<Key>(size, 0, static_cast<Key>(~std::uint64_t{0} >> (64 - bits)), size);
  std::vector<Value> order(size);
  std::iota(order.begin(), order.end(), 0);
  Words deviceKeys{executor.upload(keys).template as<std::byte>(), sizeof(Key) == 8};
  Words deviceOrder{executor.upload(order).template as<std::byte>(), sizeof(Value) == 8};

  sortByKey(executor, deviceKeys, deviceOrder, bits);

  std::ranges::stable_sort(order, {}, [&](Value i) { return keys[i]; });
  EXPECT_EQ(executor.download(deviceOrder.bytes.as<Value>()), order)
      << size << " keys of " << bits << " bits";
  EXPECT_TRUE(std::ranges::is_sorted(executor.download(deviceKeys.bytes.as<Key>())));
}

TEST_P(Backend, SortsStablyAtEveryWidth) {
  for (const Index size : awkwardSizes) {
    expectStableSort<std::uint32_t, std::uint32_t>(executor(), size, 5);
    expectStableSort<std::uint64_t, std::uint32_t>(executor(), size, 41);
    expectStableSort<std::uint64_t, std::uint64_t>(executor(), size, 64);
  }
}

TEST_P(Backend, SumsPastThirtyTwoBits) {
  for (const Index size : awkwardSizes) {
    const Indices counts = uniformIntegers<Index>(size, 0, Index{1} << 33, size);
    Indices expected(size);
    std::exclusive_scan(counts.begin(), counts.end(), expected.begin(), Index{0});
    const Buffer<Index> sums = executor().upload(counts);
    EXPECT_EQ(exclusiveSum(executor(), sums), std::reduce(counts.begin(), counts.end()));
    EXPECT_EQ(executor().download(sums), expected);
  }
}

TEST_P(Backend, FindsTheOnes) {
  for (const Index size : awkwardSizes) {
    const auto flags = uniformIntegers<std::uint8_t>(size, 0, 1, size);
    Indices expected;
    for (Index i = 0; i < size; ++i) {
      if (flags[i] == 1) expected.push_back(i);
    }
    EXPECT_EQ(executor().download(positionsOfOnes(executor(), executor().upload(flags))), expected);
  }
}

// compute-sanitizer counts the refused allocation as an error unless told --report-api-errors no.
TEST_P(Backend, CopiesALongArrayToTheDeviceAndBack) {
  Indices counted(17'000'003);
  std::iota(counted.begin(), counted.end(), 0);
  const Array back = toHost(executor(), array(counted));
  EXPECT_EQ(std::memcmp(back.bytes().data(), counted.data(), counted.size() * sizeof(Index)), 0);
}

TEST_P(Backend, RefusesMoreMemoryThanThereIsAndCarriesOn) {
  EXPECT_THAT(errorOf([&] { return executor().allocate<std::byte>(Index{1} << 50); }), mentions("1.1 PB"));
  EXPECT_EQ(executor().download(executor().filled<std::uint8_t>(2, 7)), (std::vector<std::uint8_t>{7, 7}));
}

TEST_P(Backend, ReportsProgressAndThenStops) {
  const std::stop_source stop;
  Doubles heard;
  const Executor watched = executor().watched(
      stop.get_token(), [&](std::string_view /*stage*/, double fraction) { heard.push_back(fraction); });
  watched.report("Working", 1, 4);
  stop.request_stop();
  EXPECT_THROW(watched.report("Working", 2, 4), Cancelled);
  EXPECT_EQ(heard, (Doubles{0.25, 0.5}));
}

}  // namespace
}  // namespace warplens::test
