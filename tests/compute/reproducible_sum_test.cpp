#include "compute/core/reproducible_sum.hpp"

#include <gtest/gtest.h>

#include "compute/core/batch.hpp"
#include "compute/core/finite_totals.hpp"
#include "tests/compute/messy_values.hpp"

namespace warplens::test {
namespace {

ReproducibleSum sumOneByOne(const auto& terms) {
  ReproducibleSum sum;
  for (const double term : terms) sum.add(term);
  return sum;
}

TEST(ReproducibleSum, IsExactWhereAPlainLoopRounds) {
  EXPECT_EQ(sumOneByOne(Doubles{1e20, 1, -1e20}).total(), 1);
  EXPECT_EQ(sumOneByOne(Doubles(10, 0.1)).total(), 1);
  EXPECT_EQ(sumOneByOne(Doubles{1, -1 + 0x1p-53, -0x1p-53, -0x1p-90}).total(), -0x1p-90);
  EXPECT_EQ(sumOneByOne(Doubles{}).total(), 0);
}

TEST(ReproducibleSum, KeepsNinetyThreeBitsBelowATermOfAnySize) {
  for (int exponent = -1074 + 93; exponent <= 1023; ++exponent) {
    const double large = std::ldexp(1.0, exponent);
    const double small = std::ldexp(-1.0, exponent - 93);
    ASSERT_EQ(sumOneByOne(Doubles{small, large, -large}).total(), small) << exponent;
  }
}

TEST(ReproducibleSum, AgreesWithIntegerArithmetic) {
  const Indices numbers = uniformIntegers<Index>(10'000, -(Index{1} << 53), Index{1} << 53, 1);
  for (const int exponent : {-1074, -1000, -40, 0, 900}) {
    ReproducibleSum sum;
    Int128 exact = 0;
    for (int shift = 0; const Index number : numbers) {
      shift = (shift + 1) % 40;
      sum.add(std::ldexp(static_cast<double>(number), exponent + shift));
      exact += number * (Int128{1} << shift);
    }
    EXPECT_EQ(sum.total(), std::ldexp(static_cast<double>(exact), exponent)) << exponent;
  }
}

TEST(ReproducibleSum, OverflowsOnlyInItsResult) {
  EXPECT_EQ(sumOneByOne(Doubles{1.7e308, 1.7e308, -1.7e308}).total(), 1.7e308);
  const ReproducibleSum twice = sumOneByOne(Doubles{-1.7e308, -1.7e308});
  EXPECT_EQ(twice.total(), -infinity);
  EXPECT_EQ(twice.mean(2), -1.7e308);
}

TEST(ReproducibleSum, TreatsInfinitiesAndNanAsAdditionDoes) {
  ReproducibleSum sum = sumOneByOne(Doubles{1, -infinity, 2});
  EXPECT_EQ(sum.total(), -infinity);
  sum.merge(sumOneByOne(Doubles{infinity}));
  EXPECT_TRUE(std::isnan(sum.total()));
  EXPECT_TRUE(std::isnan(sumOneByOne(Doubles{notANumber, 1}).total()));
}

TEST(ReproducibleSum, HoldsMoreTermsThanThirtyTwoBitsCount) {
  constexpr Index count = Index{1} << 50;
  ReproducibleSum sum = sumOneByOne(Doubles{0.1});
  for (Index terms = 1; terms < count; terms *= 2) sum.merge(sum);
  EXPECT_EQ(sum.mean(count), 0.1);
  EXPECT_EQ(sum.plusRepeated(-0.1, count - 1).total(), 0.1);
}

TEST(ReproducibleSum, IsTheSameForUnevenPartsMergedInAnyOrder) {
  for (const Doubles& terms : messyColumns<double>(5000)) {
    const long double whole = sumOneByOne(terms).wideTotal();
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
      std::vector<ReproducibleSum> parts;
      for (const Doubles& part : cutUnevenly(shuffled(terms, seed), seed)) parts.push_back(sumOneByOne(part));
      for (; parts.size() > 1; parts.pop_back()) {
        parts = shuffled(parts, seed);
        parts.front().merge(parts.back());
      }
      EXPECT_EQ(parts.front().wideTotal(), whole);
    }
  }
}

// On the CPU a single term is cut into digits as on the GPU, and a packet is cut in another way.
template <class Real>
void expectPacketsToAgreeWithSingleTerms() {
  constexpr int length = 16;
  for (const std::vector<Real>& terms : messyColumns<Real>(Index{length} * 300)) {
    FiniteTotals<Real> totals;
    for (Index packet = 0; packet < 300; ++packet)
      totals.add(loadPacket<length>(terms.data(), packet, std::ssize(terms)));
    ReproducibleSum sum = totals.sum();
    for (const double term : terms) sum.add(-term);
    EXPECT_EQ(sum.wideTotal(), 0);
  }
}

TEST(ReproducibleSum, IsTheSameForPacketsAndSingleTerms) {
  expectPacketsToAgreeWithSingleTerms<float>();
  expectPacketsToAgreeWithSingleTerms<double>();
}

}  // namespace
}  // namespace warplens::test
