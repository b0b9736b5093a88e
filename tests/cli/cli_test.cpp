// Runs the real program. Its commands, options, JSON fields and exit statuses are public, and pinned here.
#include "tests/cli/command_line.hpp"

namespace warplens::test {
namespace {

using testing::FieldsAre;

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(CommandLine);

TEST_P(CommandLine, DescribesATable) {
  folder.write("t.csv", "name,n\na,1\nb,\nc,4\n");
  expectReport("info t.csv", R"({"kind": "table", "rows": 3, "columns": [{"name": "name", "type": "text"},
      {"name": "n", "type": "int64", "missing": 1, "min": 1, "max": 4, "mean": 2.5}]})");
  EXPECT_THAT(run("info t.csv").output, mentions("Rows", "int64", "2.5"));
}

// In a process of its own, since Arrow's check of UTF-8 has global state.
TEST_P(CommandLine, RefusesTextThatIsNotUtf8) {
  folder.write("t.csv", "name,n\ncaf\xE9,1\n");
  const Exit exit = run("info t.csv");
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.errors, mentions("t.csv", "line 2", "--encoding"));
}

TEST_P(CommandLine, Counts) {
  folder.write("t.csv", "a,b\n0,-1\n0,0\n0,1\n0,2\n0,NA\n0,9\n0,9\n");
  expectReport("histogram t.csv --column b --bins 2 --range 0,2 --closed right --cumulative --output h.csv",
               R"({"edges": [0, 1, 2], "counts": [2, 3], "below": 1, "above": 2, "missing": 1})");
  EXPECT_EQ(folder.read("h.csv"), "\"from\",\"to\",\"count\"\n0,1,2\n1,2,3\n");
}

TEST_P(CommandLine, Clusters) {
  folder.write("t.csv", "name,x\na,0\nb,10\nc,\nd,2\n");
  expectReport("kmeans t.csv -k 2 --init maxmin --restarts 2 --max-iterations 9 --tolerance 0 --output k.csv",
               R"({"centers": [[1], [10]], "sizes": [2, 1], "inertia": 2, "iterations": 2, "converged": true,
                   "missing": 1})");
  EXPECT_EQ(folder.read("k.csv"), "\"name\",\"x\",\"cluster\"\n\"a\",0,0\n\"b\",10,1\n\"c\",,\n\"d\",2,0\n");
  expectReport("kmeans t.csv -k 1 --columns x --standardize --seed 3", R"({"centers": [[4]]})");
}

TEST_P(CommandLine, ClustersByNoIdUnlessItIsNamed) {
  folder.write("t.csv", "customer_id,x\n100,0.5\n9000,1.5\n200,20.5\n9100,21.5\n");
  for (const char* command : {"kmeans t.csv -k 2", "pca t.csv --components 1"}) {
    expectReport(command, R"({"columns": ["x"]})");
    EXPECT_THAT(run(command).errors, mentions("left out", "\"customer_id\""));
  }
  expectReport("kmeans t.csv -k 2 --columns customer_id,x", R"({"columns": ["customer_id", "x"]})");

  for (const std::string index : {"", "Unnamed: 0", "id_str"}) {
    folder.write("t.csv", index + ",x,y\n3,1,1\n70,2,1\n900,8,9\n");
    expectReport("kmeans t.csv -k 2", R"({"columns": ["x", "y"]})");
  }
  folder.write("t.csv", "3,1,1\n70,2,1\n900,8,9\n");
  expectReport("kmeans t.csv -k 2", R"({"columns": ["c1", "c2", "c3"]})");
}

TEST_P(CommandLine, NumbersClustersAsTheCentresThatItIsGiven) {
  folder.write("t.csv", "x,y\n0.5,5.5\n10.5,5.5\n20.5,7.5\n");
  for (const std::string seed : {"1", "2", "3"}) {
    expectReport("kmeans t.csv -k 3 --numbering 19,1,12 --numbering-columns x --seed " + seed,
                 R"({"centers": [[20.5, 7.5], [0.5, 5.5], [10.5, 5.5]]})");
  }
  EXPECT_THAT(run("kmeans t.csv -k 3 --numbering 1,2,3"), FieldsAre(2, "", mentions("2 numbers for each")));
}

TEST_P(CommandLine, DedupsAndKeepsTheOtherColumns) {
  folder.write("t.txt", "0 5 10\n1 2 11\n2 1 12\n3 2 13\n4 1 14\n5 0 15\n0 5 16\n6 6 17\nNA 1 18\n");
  expectReport("dedup t.txt --unordered --counts --output d.csv",
               R"({"rows": 9, "kept": 5, "removed": 3, "missing": 1, "self_pairs": 1})");
  EXPECT_THAT(folder.read("d.csv"),
              testing::EndsWith("\n0,5,10,3\n1,2,11,2\n4,1,14,1\n3,2,13,1\n6,6,17,1\n"));
  expectReport("dedup t.txt --keep-order", R"({"kept": 7})");
}

TEST_P(CommandLine, SegmentsAndKeepsTheGeometry) {
  folder.write(
      "v.nrrd",
      "NRRD0004\ntype: uchar\ndimension: 3\nsizes: 3 2 1\nspacings: 1 2 4\nencoding: ascii\n\n9 0 0 0 5 5");
  expectReport("hysteresis v.nrrd --low 2 --high 7",
               R"({"foreground": 1, "black": 3, "grey": 2, "white": 1})");
  expectReport("hysteresis v.nrrd --low 2 --high 7 --connectivity 18 --output m.nii.gz",
               R"({"foreground": 3})");
  expectReport("info m.nii.gz",
               R"({"kind": "volume", "shape": [3, 2, 1], "spacing": [1, 2, 4], "type": "uint8",
                                    "missing": 0, "min": 0, "max": 255, "mean": 127.5})");
  expectReport("hysteresis v.nrrd --low 2 --high 7 --mode classify --output c.nrrd", R"({"foreground": 1})");
  EXPECT_THAT(folder.read("c.nrrd"), testing::EndsWith(std::string("\xFF\0\0\0\x80\x80", 6)));
}

TEST_P(CommandLine, GeneratesEveryKindRepeatably) {
  for (const std::string kind : {"normal", "uniform", "blobs", "pairs", "trips", "customers", "bits"}) {
    expectReport("generate " + kind + " --rows 70 --output a.csv", R"({"rows": 70})");
  }
  for (const std::string kind : {"noise", "porous", "vessels", "grains", "core"}) {
    expectReport("generate " + kind + " --shape 5,6,7 --output a.nrrd", R"({"shape": [5, 6, 7]})");
  }
  EXPECT_EQ(run("generate bits --rows 70 --seed 0 --output b.csv").status, 0);
  EXPECT_EQ(run("generate bits --rows 70 --seed 1 --output c.csv").status, 0);
  EXPECT_EQ(folder.read("a.csv"), folder.read("b.csv"));
  EXPECT_NE(folder.read("a.csv"), folder.read("c.csv"));
}

TEST_P(CommandLine, TellsBadDataFromBadUsage) {
  folder.write("t.csv", "x\n1\n2\n");
  EXPECT_THAT(run("info gone.csv --json"), FieldsAre(1, "", mentions("gone.csv")));
  EXPECT_THAT(run("kmeans t.csv -k 3"), FieldsAre(1, "", mentions("t.csv", "distinct")));
  EXPECT_THAT(run("histogram t.csv --column y"), FieldsAre(1, "", mentions("t.csv", "\"y\"", "\"x\"")));
  folder.write("doubt.csv", "a;b\n1,234;5\n");
  EXPECT_THAT(run("info doubt.csv"), FieldsAre(1, "", mentions("doubt.csv", "--decimal")));
  EXPECT_THAT(run("kmeans t.csv"), FieldsAre(2, "", mentions("-k")));
  EXPECT_THAT(run("histogram t.csv --bins 0"), FieldsAre(2, "", mentions("bins")));
  EXPECT_THAT(run("histogram t.csv --output h.nrrd"), FieldsAre(2, "", mentions("h.nrrd", ".csv")));
  EXPECT_EQ(run("frobnicate t.csv").status, 2);
}

TEST(CommandLineWithoutAGpu, FallsBackUnlessCudaWasAskedFor) {
  const ScratchFolder folder;
  folder.write("t.csv", "x\n1\n");
  const std::string info = "CUDA_VISIBLE_DEVICES= \"$cli\" info t.csv ";
  EXPECT_THAT(runShell(folder, info), FieldsAre(0, mentions("CPU", "NVIDIA"), ""));
  EXPECT_THAT(runShell(folder, info + "--backend cuda"), FieldsAre(1, "", mentions("CUDA")));
}

}  // namespace
}  // namespace warplens::test
