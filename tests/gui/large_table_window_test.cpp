#include <format>

#include "app/gui/tabs/columns_to_come.hpp"
#include "app/io/files.hpp"
#include "compute/text/encode.hpp"
#include "tests/gui/table_test.hpp"
#include "tests/support/data.hpp"

namespace warplens::test {
namespace {

using LargeTableWindow = TableTest;

TEST_F(LargeTableWindow, SaysThatColumnsAreToComeUntilAllAreThere) {
  constexpr Index rows = 3'000'000;
  const Executor executor(Device::cpu);
  Table table;
  for (int number = 0; number < 9; ++number)
    table.append({std::format("n{}", number), hostArray(uniformReals<float>(rows, 0, 1, number))});
  Texts ids(rows);
  for (Index row = 0; row < rows; ++row) ids[row] = std::format("id {}", row);
  table.append(hostColumn("id", ids));
  io::writeFile(executor, folder / "large.parquet", table);

  window.opener().open(QString::fromStdString(folder / "large.parquet"));
  waitUntil([this] { return workspace.state(workspace.current()).result != nullptr; });
  const auto& notice = *window.findChild<gui::ColumnsToCome*>();
  // On a quick machine the last columns may be there already.
  if (workspace.state(workspace.current()).result->columnsToCome > 0) {
    EXPECT_EQ(notice.text().toStdString(), "Every row is shown. Still reading 2 more columns…");
  }
  gui::write(workspace, outputOf(workspace, {workspace.current(), model::Port::table}), folder / "all.arrow");
  settle();
  EXPECT_EQ(std::get<Table>(io::readFile(executor, folder / "all.arrow").data).columns.size(), 10);
  EXPECT_TRUE(notice.isHidden());
  EXPECT_EQ(rowsInDensity(), rows);
  selectWhere("id == \"id 2999999\"");
  EXPECT_EQ(rowsInDensity(), 1);
}

}  // namespace
}  // namespace warplens::test
