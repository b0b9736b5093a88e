// The table commands, with the fields and files that they give.
#include "tests/cli/command_line.hpp"

namespace warplens::test {
namespace {

using testing::EndsWith;
using testing::FieldsAre;

class TableCommands : public CommandLine {
 protected:
  TableCommands() { folder.write("t.csv", "x,y,kind\n0,0,a\n1,10,a\n8,0,b\n9,10,b\n,5,a\n"); }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(TableCommands);

TEST_P(TableCommands, TakeOnlyTheRowsThatMeetACondition) {
  expectReport("info t.csv --where 'x > 0 and kind == \"a\"' -o o.csv", R"({"rows": 1, "selected": 1})");
  EXPECT_THAT(folder.read("o.csv"), mentions("\n1,10,"));
  expectReport("info t.csv --where 'x > 99'", R"({"rows": 0})");
  expectReport("histogram t.csv --bins 2 --where 'y == 0'", R"({"edges": [0, 4, 8], "counts": [1, 1]})");
  EXPECT_THAT(run("kmeans t.csv -k 1 --where 'x > 99'"), FieldsAre(1, "", mentions("no row", "--where")));
  EXPECT_THAT(run("info t.csv --where 'x > é + 1'"), FieldsAre(1, "", EndsWith("\n  x > é + 1\n      ^\n")));
  EXPECT_THAT(run("info t.csv --where 'x >'"), FieldsAre(2, "", mentions("a value is missing")));
  EXPECT_EQ(run("info t.csv --where ''").status, 2);
}

TEST_P(TableCommands, LoseNothingByReadingOnlyTheColumnsThatTheyNeed) {
  ASSERT_EQ(run("info t.csv -o t.parquet").status, 0);
  expectReport("histogram t.parquet --column x --bins 2 --where 'kind == \"b\"'", R"({"counts": [1, 1]})");
  expectReport("kmeans t.parquet -k 2 --columns y -o o.csv", R"({"sizes": [3, 2]})");
  EXPECT_THAT(folder.read("o.csv"), testing::StartsWith("\"x\",\"y\",\"kind\",\"cluster\"\n"));
  EXPECT_THAT(run("histogram t.parquet --column z").errors, mentions("\"z\"", "kind"));
  EXPECT_EQ(run("derive t.parquet --name y --expression 'x + 1'").status,
            run("derive t.parquet --name y --expression 'x + 1' -o o.csv").status);
}

TEST_P(TableCommands, DeriveSummariseAndSort) {
  expectReport("derive t.csv --name r --expression 'x + y' -o o.csv",
               R"({"name": "r", "type": "int64", "missing": 1})");
  expectReport("summary o.csv --columns r",
               R"({"columns": [{"name": "r", "count": 4, "missing": 1, "mean": 9.5,
      "min": 0, "q1": 6, "median": 9.5, "q3": 13, "max": 19}]})");
  expectReport("sort t.csv --column x --descending --where 'y > 0' -o s.csv", R"({"rows": 3, "missing": 1})");
  EXPECT_THAT(folder.read("s.csv"), testing::ContainsRegex("\n9,10,.*\n1,10,.*\n,5,"));
  EXPECT_THAT(run("derive t.csv --name x --expression y"), FieldsAre(1, "", mentions("already", "--name")));
}

TEST_P(TableCommands, SplitAndNormaliseAHistogram) {
  expectReport("histogram t.csv --column y --bins 2 --split kind --normalize density -o h.csv",
               R"({"counts": [2, 3], "normalized": [0.08, 0.12],
                   "groups": [{"name": "a", "counts": [1, 2]}, {"name": "b", "normalized": [0.1, 0.1]}]})");
  EXPECT_THAT(folder.read("h.csv"), mentions("count of a", "density of b"));
}

TEST_P(TableCommands, LabelAnotherTableWithSavedCentres) {
  expectReport(
      "kmeans t.csv -k 2 --columns x --standardize --init maxmin --output-centers c.csv --output-profile "
      "p.csv",
      R"({"centers": [[0.5], [8.5]], "start": 0, "history": [{"moved": 4}]})");
  EXPECT_THAT(folder.read("p.csv"), mentions("difference in x", "\n0,2,0.5,0.5,-0.99"));
  folder.write("new.csv", "id,x\n1,7\n2,4\n");
  expectReport("kmeans new.csv --centers c.csv -o o.csv", R"({"sizes": [1, 1], "iterations": 0})");
  EXPECT_THAT(folder.read("o.csv"), EndsWith("\n1,7,1\n2,4,0\n"));

  folder.write("sorted.csv", "cluster,x\n1,0\n0,9\n");
  expectReport("kmeans new.csv --centers sorted.csv", R"({"centers": [[9], [0]]})");
  folder.write("other.csv", "cluster,z\n0,1\n");
  EXPECT_THAT(run("kmeans new.csv --centers other.csv"), FieldsAre(1, "", mentions("\"z\"", "--centers")));
  EXPECT_THAT(run("kmeans new.csv --centers t.csv"), FieldsAre(1, "", mentions("t.csv", "no number")));
  EXPECT_THAT(run("kmeans t.csv -k 2 -o o.csv --output-centers ./o.csv"),
              FieldsAre(2, "", mentions("two outputs")));
}

TEST_P(TableCommands, ReadTheirOwnCentresOfColumnsNamedCluster) {
  folder.write("again.csv", "cluster,cluster_2\n5,7\n6,9\n");
  expectReport("kmeans again.csv -k 2 --init maxmin --output-centers c.csv", R"({"sizes": [1, 1]})");
  expectReport("kmeans again.csv --centers c.csv", R"({"centers": [[5, 7], [6, 9]]})");
}

TEST_P(TableCommands, TakeTheLatestOfThreeDatesAndTimes) {
  folder.write("d.csv", "a,b,t\n2024-01-05,2024-03-01,2024-02-01 12:30:00\n");
  expectReport("derive d.csv --name m --expression 'max(a, b, a)'", R"({"type": "date"})");
  expectReport("derive d.csv --name m --expression 'max(t, a, b)' -o o.csv", R"({"type": "timestamp"})");
  EXPECT_THAT(folder.read("o.csv"), mentions(",2024-03-01 00:00:00"));
}

TEST_P(TableCommands, ReadAPackedCsvFileAsThePlainOne) {
  folder.write("names.csv", "full name\nAnn Lee\nBob Ray\n");
  ASSERT_EQ(runShell(folder, "gzip names.csv").status, 0);
  expectReport("info names.csv.gz", R"({"rows": 2, "columns": [{"name": "full name"}]})");
}

TEST_P(TableCommands, SweepKAndProject) {
  expectReport("sweep t.csv --columns x",
               R"({"k": [1, 2, 3, 4], "inertia": [65, 1, 0.5, 0], "best_k": 2, "sampled": false})");
  expectReport("sweep t.csv --columns x --k-range 2,2 --sample 3",
               R"({"silhouette_rows": 3, "sampled": true})");
  expectReport("pca t.csv --columns x --components 1 -o o.csv", R"({"loadings": [[1]], "missing": 1})");
  EXPECT_THAT(folder.read("o.csv"), mentions("PC1", ",-4.5\n"));
}

TEST_P(TableCommands, ListRepeatedPairsAndWriteTheRemovedRows) {
  folder.write("p.csv", "a,b,n\n1,2,0\n3,3,1\n2,1,2\n4,5,3\n,5,4\n1,2,5\n");
  expectReport(
      "dedup p.csv --unordered --drop-self-pairs --output-removed r.csv",
      R"({"kept": 2, "removed": 3, "missing": 1, "self_pairs": 1, "most_repeated": [{"pair": [1, 2], "count": 3}]})");
  EXPECT_THAT(folder.read("r.csv"), EndsWith("\n3,3,1\n2,1,2\n1,2,5\n"));
}

TEST_P(TableCommands, MatchCountsRowsInTheWholeTable) {
  folder.write("b.csv", "bits\n0001\n0010\n0011\n0120\n");
  expectReport(
      "match b.csv --template 0111 --top 1 --where 'row() < 3'",
      R"({"total": 1.75, "rows_by_equal_bits": [0, 0, 2, 1, 0], "best": [{"row": 2, "match": 0.75, "bits": "0011"}]})");
  EXPECT_THAT(run("match b.csv --template 0111 --where 'row() > 1'"),
              FieldsAre(1, "", mentions("row 4", "character 3")));
  folder.write("b.csv", "p,q\ntrue,false\nfalse,false\ntrue,true\n");
  expectReport("match b.csv --template-row 0 --where 'q'",
               R"({"template": "10", "best": [{"row": 2, "match": 0.5}]})");
  EXPECT_THAT(run("match b.csv"), FieldsAre(2, "", mentions("template")));
}

TEST_P(TableCommands, ShrinkGivesAnArrayBackInItsOwnShape) {
  ASSERT_EQ(run("generate uniform --rows 3 --dimensions 300 -o wide.npy").status, 0);
  EXPECT_THAT(run("info wide.npy").errors, mentions("--transpose"));
  expectReport("shrink wide.npy --transpose --threshold min -o out.npy",
               R"({"rows": 300, "after": {"min": 0}})");
  EXPECT_THAT(folder.read("out.npy"), mentions("'<f4'", "(3, 300)"));
  expectReport("info out.npy --transpose --where 'min(c1, c2, c3) == 0 and max(c1, c2, c3) > 0'",
               R"({"rows": 300})");
  EXPECT_THAT(run("shrink t.csv -o o.npy"), FieldsAre(1, "", mentions("\"kind\"", "text")));
  expectReport("info t.csv --columns x,y -o o.npy", R"({"rows": 5})");
  expectReport("info o.npy", R"({"columns": [{"type": "float64", "missing": 1, "max": 9}, {"mean": 5}]})");
}

}  // namespace
}  // namespace warplens::test
