#include "compute/shards/exchange.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "base/error.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/in_shards.hpp"

namespace warplens::test {
namespace {

WARPLENS_TEST_ON_BOTH_BACKENDS(Exchange);

TEST_P(Exchange, ValuesOfAnyLengthReachEveryRank) {
  inShards(executor(), [](const Executor& rank) {
    const Shards& shards = rank.shards();
    const auto letterOf = [](int one) { return std::string(Index{one} * 100, static_cast<char>('a' + one)); };
    const std::vector<std::string> all = shards.allGather(letterOf(shards.rank()));
    for (int other = 0; other < shards.count(); ++other) EXPECT_EQ(all[other], letterOf(other));
    EXPECT_EQ(shards.broadcast(letterOf(shards.rank()), 1), letterOf(1));

    std::vector<Index> terms(5'001);
    std::iota(terms.begin(), terms.end(), 0);
    const std::vector<Index> sums = shards.sumEach(terms);
    for (Index& term : terms) term *= shards.count();
    EXPECT_EQ(sums, terms);
  });
}

TEST_P(Exchange, AnyRangeComesWithItsGaps) {
  for (const Index size : {0, 1, 5, 64, 1'003}) {
    std::vector<std::optional<std::int32_t>> values(size);
    for (std::int32_t i = 0; i < size; ++i) {
      if (i % 7 != 3) values[i] = i;
    }
    const Array whole = array(values);
    inShards(executor(), [&](const Executor& rank) {
      const Range wanted =
          Range{rank.shards().rank() * size / 9, size - rank.shards().rank()}.within({0, size});
      EXPECT_EQ(bytesOf(rank.alone(), fetchRange(rank, shardOf(rank, whole), wanted)),
                bytesOf(rank.alone(), ownRange(rank, whole, wanted)));
      EXPECT_EQ(bytesOf(rank, shardOf(rank, whole)), bytesOf(rank.alone(), whole));
    });
  }
}

TEST_P(Exchange, AHaloOfAMaskHasTheBitsOfItsSlices) {
  for (const Shape& shape : {Shape{3, 3, 2}, Shape{13, 7, 23}, Shape{64, 2, 9}}) {
    auto words =
        uniformIntegers<segmenting::Word>(Mask::wordsFor(executor(), shape), 0, ~segmenting::Word{0}, 1);
    for (Index i = 0; i < std::ssize(words); ++i) words[i] &= segmenting::voxelsOf(i, shape);
    const Mask whole{shape, executor().upload(words)};
    inShards(executor(), [&](const Executor& rank) {
      const Range slices = slicesWithHalo(rank, shape, 4);
      const Mask block = fetchBlock(rank, shardOf(rank, whole), slices);
      const std::vector<segmenting::Word> found = rank.download(block.words);
      const Range voxels = Slab::of(shape, slices).voxels();
      for (Index i = 0; i < voxels.size(); ++i) {
        EXPECT_EQ(segmenting::MaskView{found.data()}.has(i),
                  segmenting::MaskView{words.data()}.has(voxels.begin + i));
      }
      EXPECT_EQ(bytesOf(rank, slabOfBlock(rank, block, slices, shape)), bytesOf(rank.alone(), whole));
    });
  }
}

TEST_P(Exchange, AllRanksThrowTheErrorOfTheLowestThatFailed) {
  inShards(executor(), [](const Executor& rank) {
    const Shards& shards = rank.shards();
    const auto work = [&] {
      if (shards.rank() > 0) throw ParameterError("k", "rank " + std::to_string(shards.rank()));
      try {
        shards.together([&] { std::ignore = shards.sum(1); });
      } catch (const Error&) {
        ADD_FAILURE() << "a handler that the failed ranks never reached has run";
      }
    };
    EXPECT_THAT([&] { shards.together(work); }, testing::ThrowsMessage<ParameterError>("rank 1"));
    EXPECT_EQ(shards.sum(1), shards.count());
  });
}

TEST_P(Exchange, ARankThatSkipsACallIsAnErrorAndNoHang) {
  const auto work = [](const Executor& rank) {
    if (rank.shards().rank() != 1) std::ignore = rank.shards().sum(1);
  };
  EXPECT_THROW(inShards(executor(), 3, work), std::logic_error);
}

}  // namespace
}  // namespace warplens::test
