#include "compute/core/sorting_network.hpp"

#include <gtest/gtest.h>

namespace warplens::test {
namespace {

/// A network that is right for all zeros and ones is right for any keys.
template <std::size_t Left, std::size_t Right>
void expectMerges() {
  for (std::size_t ones = 0; ones < (Left + 1) * (Right + 1); ++ones) {
    std::array<int, Left> left{};
    std::array<int, Right> right{};
    std::fill_n(left.rbegin(), ones % (Left + 1), 1);
    std::fill_n(right.rbegin(), ones / (Left + 1), 1);
    std::array<int, Left + Right> expected{};
    std::ranges::merge(left, right, expected.begin());
    EXPECT_EQ(network::merged(left, right), expected);
  }
}

TEST(SortingNetwork, MergesListsOfOddAndEvenLengths) {
  expectMerges<1, 2>();
  expectMerges<4, 5>();
  expectMerges<9, 9>();
  expectMerges<18, 9>();
  expectMerges<12, 2>();
}

}  // namespace
}  // namespace warplens::test
