// The commands hdbscan and umap.
#include "tests/cli/command_line.hpp"
#include "tests/support/shapes.hpp"

namespace warplens::test {
namespace {

class ShapesCli : public CommandLine {
 protected:
  ShapesCli() { folder.write("t.csv", shapesTable()); }
};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(ShapesCli);

TEST_P(ShapesCli, NumbersClustersFromTheLargestAndLeavesNoiseEmpty) {
  expectReport(
      "hdbscan t.csv --min-cluster-size 20 --names ring,,left -o o.csv --output-profile p.csv",
      R"({"clusters": 4, "sizes": [200, 60, 30, 25], "noise": 1, "missing": 1, "columns": ["x", "y"]})");
  EXPECT_THAT(folder.readUnquoted("o.csv"),
              mentions("x,y,shape,cluster,cluster name\n", ",ring,0,ring\n", ",middle,1,1\n", ",right,3,3\n",
                       "90,70,stray,,\n", ",gap,,\n"));
  EXPECT_THAT(folder.readUnquoted("p.csv"), mentions("mean of x", "\n0,ring,200,"));
}

TEST_P(ShapesCli, SaysWhyItFoundNoClusters) {
  const Exit exit = run("hdbscan t.csv --min-cluster-size 250 -o o.csv --output-profile p.csv");
  EXPECT_EQ(exit.status, 0);
  EXPECT_THAT(exit.errors, mentions("every row is noise"));
  EXPECT_THAT(run("hdbscan t.csv --min-cluster-size 5 --where 'x > 80'").errors,
              mentions("only 1 complete row", "--min-samples"));
  EXPECT_THAT(run("hdbscan t.csv --min-cluster-size 5 --columns x,shape").errors,
              mentions("\"shape\" is text"));
}

TEST_P(ShapesCli, WritesTheSameMapForTheSameSeed) {
  for (const char* options : {"-o a.csv", "-o b.csv", "-o c.csv --seed 1"}) {
    expectReport(std::string("umap t.csv --iterations 40 ") + options,
                 R"({"neighbors": 15, "exact_neighbors": true, "iterations": 40, "missing": 1})");
  }
  EXPECT_THAT(folder.readUnquoted("a.csv"), mentions("x,y,shape,UMAP1,UMAP2\n", ",gap,,\n"));
  EXPECT_EQ(folder.readUnquoted("a.csv"), folder.readUnquoted("b.csv"));
  EXPECT_NE(folder.readUnquoted("a.csv"), folder.readUnquoted("c.csv"));
}

TEST_P(ShapesCli, MapsFewerRowsThanNeighbours) {
  folder.write("few.csv", "x,y\n1.5,2\n3,4\n5,7\n1.5,2\n9,1\n");
  expectReport("umap few.csv", R"({"neighbors": 4})");
  EXPECT_THAT(run("umap few.csv").errors, mentions("only 4 rows differ"));
}

}  // namespace
}  // namespace warplens::test
