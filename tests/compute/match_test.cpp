#include "compute/match/match.hpp"

#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::IsNan;

WARPLENS_TEST_ON_BOTH_BACKENDS(Match);

TEST_P(Match, CountsEqualBitsInColumnsAndStringsOfAnyLength) {
  for (const auto& [rows, length] :
       {std::pair{1, 2}, {33, 63}, {257, 64}, {31, 65}, {20'000, 7}, {100, 300}}) {
    Texts strings(rows);
    std::vector<Column> columns;
    for (int bit = 0; bit < length; ++bit) {
      const auto bits = uniformIntegers<std::uint8_t>(rows, 0, 1, bit);
      for (int row = 0; row < rows; ++row) strings[row] += bits[row] != 0 ? '1' : '0';
      columns.push_back(column(bits));
    }
    const std::string pattern = strings.back();
    Doubles expected(rows);
    Indices byScore(length + 1);
    for (int row = 0; row < rows; ++row) {
      for (int bit = 0; bit < length; ++bit) expected[row] += strings[row][bit] == pattern[bit] ? 1 : 0;
      ++byScore[std::llround(expected[row])];
    }
    for (const PackedBits& bits : {packBits(executor(), columns), packBits(executor(), {column(strings)})}) {
      const MatchResult found = match(executor(), bits, pattern);
      EXPECT_EQ(valuesOf(found.equalBits), expected);
      EXPECT_EQ(found.rowsByScore, byScore);
      EXPECT_EQ(bitsOfRow(executor(), bits, 0), strings.front());
    }
  }
}

TEST_P(Match, LeavesOutARowThatLacksABit) {
  const PackedBits bits = packBits(executor(), {column(Gappy<int>{1, {}}), column(Doubles{0, 1})});
  EXPECT_THAT(valuesOf(match(executor(), bits, "11").equalBits), ElementsAre(1, IsNan()));
  EXPECT_EQ(bitsOfRow(executor(), bits, 1), "");
}

TEST_P(Match, TakesStringsThatWereReadAsNumbers) {
  EXPECT_THAT(valuesOf(match(executor(), packBits(executor(), {column(Indices{101, 110})}), "111").equalBits),
              ElementsAre(2, 2));
}

TEST_P(Match, NamesThePlaceOfAFault) {
  const auto refusal = [&](const std::vector<Column>& columns) {
    return errorOf([&] { packBits(executor(), columns); });
  };
  EXPECT_THAT(refusal({column(Indices{0, 1, 5}, "a"), column(Doubles{1, 0.5, 1}, "b")}),
              mentions("row 2 of column \"b\" is 0.5"));
  EXPECT_THAT(refusal({column(Texts{"010", "", "01"})}), mentions("row 3", "has 2 bits, but row 1 has 3"));
  EXPECT_THAT(refusal({column(Texts{"010", "0x0"})}), mentions("row 2", "character 2"));
  EXPECT_THAT(errorOf([] { checkedTemplate("012", 3); }), mentions("[template]", "character 3"));
  EXPECT_THAT(errorOf([] { checkedTemplate("01", 3); }), mentions("has 2 bits, but a row has 3"));
  EXPECT_EQ(checkedTemplate("01 10", 4), "0110");
}

}  // namespace
}  // namespace warplens::test
