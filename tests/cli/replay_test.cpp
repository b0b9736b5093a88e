#include "app/model/project/project.hpp"
#include "tests/cli/command_line.hpp"
#include "tests/support/sample_projects.hpp"

namespace warplens::test {
namespace {

using model::Json;
using testing::IsEmpty;
using testing::StartsWith;

class Replaying : public CommandLine {
 protected:
  Replaying() { copySampleProject(folder); }

  [[nodiscard]] Exit replay(const std::string& options = {}) const {
    return run("run everything.warplens --output-dir out " + options);
  }
};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Replaying);

TEST_P(Replaying, GivesTheRecordedResultsForEveryKindOfStep) {
  const ScratchFolder own;
  const Exit exit = run("run " + copyProjectOfEveryStep(own).string() + " --output-dir out --json");
  ASSERT_EQ(exit.status, 0) << exit.errors;
  EXPECT_THAT(exit.errors, IsEmpty());
  const Json printed = Json::parse(exit.output);
  Json results = Json::array();
  for (const Json& input : printed["inputs"]) results.push_back(input["results"]);
  const Json now = results.flatten();
  const Json then = Json::parse(own.read("results.json")).flatten();
  EXPECT_GT(then.size(), 500);
  for (const auto& [pointer, value] : then.items()) {
    if (value.is_number_float()) {
      EXPECT_NEAR(now.value(pointer, notANumber), value.get<double>(), 1e-9 * std::abs(value.get<double>()))
          << pointer;
    } else {
      EXPECT_EQ(now.value(pointer, Json()), value) << pointer;
    }
  }
}

TEST_P(Replaying, TakesTheHoursAndDatesOfFormat1InUtc) {
  folder.write("t.csv",
               "t\n2024-12-31T23:30:00+02:00\n2025-01-01T00:30:00+02:00\n2025-01-01T03:30:00+02:00\n");
  folder.write("old.warplens", R"json({"format": "warplens", "version": 1,
      "sources": [{"id": 1, "name": "t.csv", "path": "t.csv"}],
      "steps": [{"id": 2, "source": 1, "analysis": "derive",
                 "parameters": {"name": "h", "expression": "if(t >= '2025-01-01', 100, 0) + hour(t)"}}]})json");
  ASSERT_EQ(run("run old.warplens --output-dir old").status, 0);
  EXPECT_THAT(folder.read("old/t-derive.csv"), mentions(",21\n", ",22\n", ",101\n"));
}

TEST_P(Replaying, GivesTheSameResultsForEveryFormatVersion) {
  for (int version = 1; version <= model::projectVersion; ++version) {
    const ScratchFolder own;
    std::filesystem::remove_all(folder / "out");
    const Exit exit = run("run " + copySampleProject(own, version).string() + " --output-dir out --json");
    EXPECT_EQ(exit.status, 0);
    EXPECT_THAT(exit.errors, IsEmpty());  // So no fingerprint differs.
    const auto inputs = nlohmann::json::parse(exit.output)["inputs"];
    EXPECT_EQ(inputs[0]["results"]["histogram-total"]["selected"], 2);
    EXPECT_EQ(inputs[0]["results"]["selection-histogram-item"]["counts"], (Indices{0, 1, 0, 2}));
    EXPECT_EQ(inputs[1]["results"]["hysteresis"]["foreground"], 4);
    EXPECT_EQ(inputs[1]["results"]["objects-histogram-voxels"]["counts"], (Indices{1, 0, 1}));
    EXPECT_EQ(folder.read("out/Pasted-cells-dedup.csv"), "\"a\",\"b\"\n1,2\n");
    EXPECT_EQ(inputs[3]["results"]["dedup"]["kept"], 9);
    EXPECT_THAT(folder.read("out/shop-selection.csv"),
                mentions("\"cluster\",\"total\",\"cluster_2\"\n", "3600,1\n", "3990,1\n"));
    EXPECT_THAT(folder.read("out/shop-kmeans-centers.tsv"), mentions("\t41\t92.5"));
    EXPECT_THAT(folder.read("out/dots-objects-selection.csv"), mentions("\n2,3,"));
  }
}

TEST_P(Replaying, KeepsTheNumbersOfClustersAndAMaskOfTheSelectedObjects) {
  const ScratchFolder own;
  EXPECT_EQ(run("run " + copySampleProject(own, 2).string() + " --output-dir out").status, 0);
  EXPECT_THAT(folder.read("out/shop-kmeans-centers.tsv"), mentions("\n0\t41\t92.5"));
  const auto mask = nlohmann::json::parse(run("histogram out/dots-objects-selected-mask.nrrd --json").output);
  EXPECT_EQ(mask["counts"].back(), 3);
}

TEST_P(Replaying, ReportsABadInputAndGoesOn) {
  std::filesystem::create_directory(folder / "june");
  const std::string rows = "item,price,weight\nnut,1,2\nfig,50,60\nfig,51,61\n";
  folder.write("=may.csv", rows);
  folder.write("june/=may.csv", rows + "fig,52,62\n");
  folder.write("ragged.csv", "item,price,weight\nnut,1,2\nfig\nfig,51,61\n");
  folder.write("other.csv", "item,price,mass\nnut,1,2\n");
  const Exit exit =
      replay("--source shop.csv --input =may.csv ragged.csv absent.csv other.csv dots.nrrd june/=may.csv");
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.errors,
              mentions("ragged.csv", "line 3", "absent.csv", "other-kmeans: ", "weight", "needs a table"));
  EXPECT_THAT(folder.read("out/=may-2-selection.csv"), mentions("3224"));

  EXPECT_EQ(
      run("info out/summary.csv --read-columns input,status,histogram-total.selected --output short.csv")
          .status,
      0);
  EXPECT_THAT(folder.read("short.csv"), mentions("\"'=may.csv\",\"ok\",2\n", "\"ragged.csv\",\"failed\",\n",
                                                 "\"june/=may.csv\",\"ok\",3\n"));
}

TEST_P(Replaying, FlagsAChangedFileAndNamesAMovedOne) {
  folder.write("shop.csv", folder.read("shop.csv") + "tea,1,1,2026-03-01\n");
  EXPECT_THAT(replay().errors, mentions("note: shop.csv has changed"));
  EXPECT_THAT(folder.read("out/summary.csv"), mentions("\"ok\",\"shop.csv has changed"));
  std::filesystem::remove(folder / "dots.nrrd");
  EXPECT_THAT(replay().errors, mentions("dots.nrrd: No such file"));
}

TEST_P(Replaying, WritesOneStepAloneAndNeverOverAnInput) {
  EXPECT_EQ(replay("--step 10").status, 0);
  EXPECT_EQ(runShell(folder, "ls out").output, "dots-hysteresis.nrrd\nsummary.csv\n");
  const std::string rows = folder.read("shop.csv");
  folder.write("out/summary.csv", rows);
  EXPECT_THAT(replay("--step 3 --input out/summary.csv").errors, mentions("is an input"));
  EXPECT_EQ(folder.read("out/summary.csv"), rows);
}

TEST_P(Replaying, SelectsByTheStepsColumnThoughTheInputHasOneOfThatName) {
  folder.write("work.warplens", R"({"format": "warplens", "version": 1,
      "sources": [{"id": 1, "name": "shop.csv", "path": "shop.csv", "selection": "cluster == 1"}],
      "steps": [{"id": 2, "source": 1, "analysis": "kmeans", "parameters": {"columns": ["price"], "k": 2, "init": "maxmin"}}]})");
  folder.write("new.csv", "price,cluster\n1,1\n2,1\n90,0\n");
  EXPECT_THAT(run("run work.warplens --input new.csv --output-dir out").errors, mentions("\"cluster_2\""));
  EXPECT_EQ(folder.read("out/new-selection.csv"), "\"price\",\"cluster_2\",\"cluster\"\n90,0,1\n");
}

TEST_P(Replaying, KeepsItsFileOfCentresAndNoticesAChangeInIt) {
  create_directory(folder / "out");
  folder.write("out/shop-kmeans.csv", "price\n1\n50\n");
  folder.write("work.warplens", R"({"format": "warplens", "version": 1,
      "sources": [{"id": 1, "name": "shop.csv", "path": "shop.csv"}],
      "steps": [{"id": 2, "source": 1, "analysis": "kmeans",
                 "parameters": {"centers": "out/shop-kmeans.csv", "centers-fingerprint": "0123456789abcdef"}}]})");
  EXPECT_THAT(run("run work.warplens --output-dir out").errors,
              mentions("is an input", "centres in shop-kmeans.csv have changed"));
  EXPECT_EQ(folder.read("out/shop-kmeans.csv"), "price\n1\n50\n");
}

TEST_P(Replaying, LeavesNoEarlierResultBesideAFailure) {
  const std::string options = "--source shop.csv --input may.csv";
  for (const char* broken : {"item,price\nnut,1\nfig,50\n", "item,price,weight\nnut,1,2\nfig\nfig,51,61\n"}) {
    folder.write("may.csv", "item,price,weight\nnut,1,2\nfig,50,60\nfig,51,61\n");
    EXPECT_EQ(replay(options).status, 0);
    EXPECT_TRUE(exists(folder / "out/may-kmeans.csv"));
    folder.write("may.csv", broken);
    EXPECT_EQ(replay(options).status, 1);
    EXPECT_EQ(runShell(folder, "ls -A out").output, "per-file.csv\nsummary.csv\n");
  }
}

TEST_P(Replaying, ReadsAFileAsRelease01DidWhereItsStepsNeedThat) {
  // That release took the first pair for the header, and this fingerprint is what it saved.
  folder.write("edges.csv", "u17,u4\nu2,u9\nu2,u9\n");
  folder.write("work.warplens", R"({"format": "warplens", "version": 1,
      "sources": [{"id": 1, "name": "edges.csv", "path": "edges.csv", "fingerprint": "30b8503b940e5c19"}],
      "steps": [{"id": 2, "source": 1, "analysis": "dedup", "parameters": {"columns": ["u17", "u4"]}}]})");
  EXPECT_THAT(run("run work.warplens --output-dir out").errors, mentions("as when the project was saved"));
  EXPECT_EQ(folder.read("out/edges-dedup.csv"), "\"u17\",\"u4\"\n\"u2\",\"u9\"\n");
}

TEST_P(Replaying, WritesAnEmptyTableWhereNoObjectIsFound) {
  folder.write("work.warplens", R"({"format": "warplens", "version": 1,
      "sources": [{"id": 1, "name": "dots.nrrd", "path": "dots.nrrd"}, {"id": 3, "name": "dots objects", "measured_by": 2}],
      "steps": [{"id": 2, "source": 1, "analysis": "components", "parameters": {"low": 3000, "high": 9000}},
                {"id": 4, "source": 3, "analysis": "derive", "parameters": {"name": "twice", "expression": "voxels * 2"}}]})");
  EXPECT_EQ(run("run work.warplens --output-dir out").status, 0);
  EXPECT_THAT(folder.read("out/dots-objects-derive.csv"), testing::EndsWith("\"twice\"\n"));
}

TEST_P(Replaying, ReportsEachFailureOnceThoughItsStepIsHiddenOrFeedsOthers) {
  Json json = Json::parse(folder.read("everything.warplens"));
  json["sources"][1]["made_from"]["steps"].push_back(
      {{"id", 99},
       {"source", 1},
       {"analysis", "derive"},
       {"parameters", {{"name", "d"}, {"expression", "nope"}}}});
  for (Json& step : json["steps"]) {
    if (step["analysis"] == "prepare") step["parameters"]["crop-x"] = {900, 901};
  }
  folder.write("everything.warplens", json.dump());
  const Exit exit = replay();
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.errors, mentions("no column \"nope\""));
  EXPECT_EQ(std::ranges::count(exit.errors, '\n'), 2) << exit.errors;
}

TEST_P(Replaying, AsksWhichSourceAnInputStandsFor) {
  const Exit exit = replay("--input shop.csv");
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.errors, mentions("\"shop.csv\", \"dots.nrrd\"", "--source"));
  EXPECT_EQ(replay("--step 99").status, 2);
}

TEST_P(Replaying, TakesABudgetAndAGpu) {
  EXPECT_EQ(replay("--gpu-memory 1MB --gpu 0").status, 0);
  EXPECT_EQ(replay("--gpu-memory 4").status, 2);
  EXPECT_THAT(runShell(folder, "\"$cli\" info shop.csv --backend cuda --gpu 99").errors,
              StartsWith("warplens-cli: the CUDA back end cannot run"));
}

}  // namespace
}  // namespace warplens::test
