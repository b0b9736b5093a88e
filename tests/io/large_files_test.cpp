// Large files are read and written in pieces, on all cores.
#include <format>

#include "compute/text/encode.hpp"
#include "tests/io/file_test.hpp"

namespace warplens::test {
namespace {

class LargeFiles : public FileTest {
 protected:
  /// It has a column of text, and then columns of small numbers with gaps.
  [[nodiscard]] Table tableOf(Index rows, int numbers) const {
    Texts names;
    for (int name = 0; name < 70'000; ++name)
      names.push_back(name % 100 == 0 ? "" : std::format("id {}", name));
    Table table{
        {encodeText(executor, rows, [&](Index row) { return std::string_view(names[row * 31 % 70'000]); })}};
    table.columns[0].name = "id";
    const auto values = uniformIntegers<std::int16_t>(rows, -300, 300, 1);
    Gappy<std::int16_t> gappy(values.begin(), values.end());
    for (Index row = 5; row < rows; row += 997) gappy[row] = std::nullopt;
    const Array shared = hostArray(gappy);
    for (int number = 0; number < numbers; ++number) table.append({std::format("n{}", number), shared});
    return table;
  }

  static Texts namesOf(const Table& table) {
    Texts names;
    for (const Column& column : table.columns) names.push_back(column.name);
    return names;
  }
};

TEST_F(LargeFiles, KeepTheRowsOfATableInOrder) {
  const Table table = tableOf(1'200'003, 3);
  for (const char* name : {"rows.parquet", "rows.csv", "rows.csv.gz"}) {
    const Table found = roundTrip(name, table);
    for (const int column : {0, 3})
      EXPECT_TRUE(cellsOf(found.columns.at(column)) == cellsOf(table.columns[column])) << name;
  }
}

TEST_F(LargeFiles, KeepTheVoxelsOfAScanInOrder) {
  const Shape shape{301, 211, 97};
  const Volume volume{shape, hostArray(uniformIntegers<std::uint16_t>(voxelCount(shape), 0, 4095, 1))};
  for (const char* name : {"scan.nii.gz", "scan.tif"})
    EXPECT_TRUE(hostValues(roundTrip(name, volume).values) == hostValues(volume.values)) << name;
}

TEST_F(LargeFiles, GiveOnlyTheColumnsThatAreNeeded) {
  io::writeFile(executor, folder / "rows.parquet", tableOf(100, 3));
  io::ReadOptions options;
  options.neededColumns = {"n2", "id", "absent"};
  EXPECT_EQ(namesOf(std::get<Table>(open("rows.parquet", options).data)), (Texts{"id", "n2"}));
}

TEST_F(LargeFiles, ShowWholeColumnsOfNumbersFirstAndCountTheRest) {
  constexpr Index rows = 3'000'000;
  io::writeFile(executor, folder / "rows.parquet", tableOf(rows, 9));
  Table first;
  Index toCome = 0;
  const auto whole =
      std::get<Table>(io::readFile(executor, folder / "rows.parquet", {}, [&](Table part, Index count) {
                        first = std::move(part);
                        toCome = count;
                      }).data);
  EXPECT_EQ(namesOf(first), (Texts{"n0", "n1", "n2", "n3", "n4", "n5", "n6", "n7"}));
  EXPECT_EQ(first.rows(), rows);
  EXPECT_EQ(toCome, 2);
  EXPECT_EQ(whole.columns.size(), 10);
}

}  // namespace
}  // namespace warplens::test
