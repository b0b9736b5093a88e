#include "compute/generate/generate.hpp"

#include "compute/generate/samples.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/in_shards.hpp"

namespace warplens::test {
namespace {

WARPLENS_TEST_ON_BOTH_BACKENDS(ShardedGenerators);

TEST_P(ShardedGenerators, MakeOnlyTheirOwnRows) {
  for (const Index rows : {0, 2, 1'003}) {
    const auto tables = [&](const Executor& on) {
      return std::vector{generateNormal(on, rows, 1),          generateUniform(on, rows, 2, 2),
                         generateBlobs(on, rows, 3, 5, 20, 3), generatePairs(on, rows, 100, 4),
                         generateBits(on, rows, 4, 5),         generateTrips(on, rows, 6),
                         generateCustomers(on, rows, 7)};
    };
    const std::vector<Table> whole = tables(executor());
    inShards(executor(), [&](const Executor& rank) {
      for (std::size_t i = 0; const Table& part : tables(rank)) {
        EXPECT_EQ(part.rows(), rank.shards().evenly(rows).own().size());
        EXPECT_EQ(bytesOf(rank, part), bytesOf(rank.alone(), whole[i++]));
      }
    });
  }
}

TEST_P(ShardedGenerators, MakeOnlyTheirOwnSlabs) {
  for (const Shape& shape : {Shape{9, 5, 1}, Shape{31, 27, 40}}) {
    for (const auto generate :
         {generateNoise, generatePorous, generateVessels, generateGrains, generateCore}) {
      const Volume whole = generate(executor(), shape, 1);
      inShards(executor(), [&](const Executor& rank) {
        const Volume part = generate(rank, shape, 1);
        EXPECT_EQ(part.shape, shape);
        EXPECT_EQ(part.values.size(), rank.shards().slabOf(shape).voxels().size());
        EXPECT_EQ(bytesOf(rank, part.values), bytesOf(rank.alone(), whole.values));
      });
    }
  }
}

}  // namespace
}  // namespace warplens::test
