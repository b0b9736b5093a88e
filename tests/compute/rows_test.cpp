#include <gmock/gmock.h>

#include "compute/rows/gather.hpp"
#include "tests/support/backend_test.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

WARPLENS_TEST_ON_BOTH_BACKENDS(TableRows);

TEST_P(TableRows, AreGatheredForEveryTypeAndSize) {
  forEachScalarType([&]<class T>(T) {
    const std::vector<T> values = anyValues<T>(100, 1);
    for (const Index size : awkwardSizes) {
      const Indices rows = uniformIntegers<Index>(size, 0, 99, size);
      std::vector<T> expected;
      for (const Index row : rows) expected.push_back(values[row]);
      const Array gathered = gather(executor(), array(values), executor().upload(rows));
      EXPECT_EQ(executor().download(gathered.bytes().as<T>()), expected);
    }
  });
}

TEST_P(TableRows, KeepTheirGapsAndTextsOnAPage) {
  const Table table{{column(Gappy<int>{0, 1, 2, 3, 4, 5, 6, {}, 8, {}}),
                     column(Texts{"a", "b", "c", "d", "e", "f", "", "h", "i", "j"})}};
  const Table page = fetchRows(executor(), table, 6, 50);
  EXPECT_THAT(cellsOf(page.columns[0]), ElementsAre("6", "", "8", ""));
  EXPECT_THAT(cellsOf(page.columns[1]), ElementsAre("", "h", "i", "j"));
  EXPECT_THAT(cellsOf(fetchRows(executor(), table, 12, 5).columns[0]), IsEmpty());
}

TEST(TextColumn, HasOneDictionaryAcrossChunks) {
  Texts texts;
  for (const int id : uniformIntegers(200'000, 0, 999, 1)) texts.push_back(id == 0 ? "" : std::to_string(id));
  const Column column = hostColumn("id", texts);
  EXPECT_EQ(cellsOf(column), texts);
  EXPECT_EQ(column.dictionary->size(), 999);
  EXPECT_TRUE(std::ranges::is_sorted(*column.dictionary));
}

TEST(Table, NeverRepeatsAName) {
  Table table;
  for (int copy = 0; copy < 3; ++copy) table.append({.name = "x"});
  EXPECT_EQ(table.columns[1].name, "x_2");
  EXPECT_EQ(table.columns[2].name, "x_3");
}

}  // namespace
}  // namespace warplens::test
