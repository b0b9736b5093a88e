#include "widgets/table/grid_view.hpp"

#include <gtest/gtest.h>

#include <QAbstractItemModelTester>

#include "tests/gui/user.hpp"

namespace warplens::test {
namespace {

using widgets::Grid;

TEST(GridView, KeepsItsModelSoundAsTheGridChanges) {
  widgets::GridView view("Results");
  const QAbstractItemModelTester tester(view.model(), QAbstractItemModelTester::FailureReportingMode::Fatal);
  for (const int rows : {3, 3, 0, 2}) {
    view.setGrid({.headings = {{"Name", false}, {"Value"}}, .rows = rows, .cell = [](int row, int column) {
                    return Grid::Cell{column == 0 ? "=name" : QString::number(-row)};
                  }});
    EXPECT_EQ(view.model()->rowCount(), rows);
  }
  EXPECT_EQ(view.asText(), "Name\tValue\n'=name\t0\n'=name\t-1\n");
}

}  // namespace
}  // namespace warplens::test
