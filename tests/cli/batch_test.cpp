// The tables that `run` makes of all its inputs.
#include "app/io/files.hpp"
#include "app/model/stand_ins.hpp"
#include "tests/cli/command_line.hpp"
#include "tests/support/data.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::Not;

class Batches : public CommandLine {
 protected:
  /// It has so many single voxels of that value.
  void writeDots(const std::string& name, Index dots, std::uint8_t value,
                 const std::string& unit = "mm") const {
    std::vector<std::uint8_t> values(12, value / 10);
    for (Index dot = 0; dot < dots; ++dot) values[2 * dot] = value;
    Volume volume{{12, 1, 1}, hostArray(values)};
    volume.geometry.unit = unit;
    create_directories((folder / name).parent_path());
    io::writeFile(Executor(Device::cpu), folder / name, volume);
  }

  void writeProject(const std::string& nodes) const {
    folder.write("work.warplens", R"({"format": "warplens", "version": 2, "nodes": [)" + nodes + "]}");
  }

  void writeObjectsProject(const std::string& thresholds) const {
    writeDots("own.nrrd", 2, 200);
    writeProject(R"(
        {"id": 1, "analysis": "read", "name": "own.nrrd", "path": "own.nrrd"},
        {"id": 2, "analysis": "hysteresis", "inputs": {"data": {"node": 1}}, "parameters": )" +
                 thresholds + R"(},
        {"id": 3, "analysis": "components", "inputs": {"data": {"node": 1}, "mask": {"node": 2}}},
        {"id": 4, "analysis": "open", "name": "own objects", "inputs": {"data": {"node": 3}}},
        {"id": 5, "analysis": "derive", "inputs": {"data": {"node": 4}},
         "parameters": {"name": "half", "expression": "mean / 2"}})");
  }

  [[nodiscard]] Exit runOn(const std::string& options) const {
    return run("run work.warplens --output-dir out --input " + options);
  }

  [[nodiscard]] std::vector<std::string> cells(const std::string& file, const std::string& name) const {
    const auto table = std::get<Table>(io::readFile(Executor(Device::cpu), folder / "out" / file).data);
    const Column* column = table.find(name);
    std::vector<std::string> texts;
    for (Index row = 0; column != nullptr && row < table.rows(); ++row)
      texts.push_back(formatCell(*column, row));
    return texts;
  }
};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Batches);

TEST_P(Batches, GivesARowForEachFileAndPoolsTheirObjects) {
  writeObjectsProject(R"({"low": 50, "high": 100})");
  writeDots("a.nrrd", 1, 200);
  writeDots("none.nrrd", 0, 200);
  writeDots("b.nrrd", 2, 120, "µm");
  folder.write("bad.nrrd", "NRRD0004\ntype: uchar\n");
  const Exit exit = runOn("a.nrrd bad.nrrd none.nrrd b.nrrd --json");
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.errors, mentions("bad.nrrd", "different units (mm, µm)"));
  EXPECT_THAT(nlohmann::json::parse(exit.output)["tables"],
              ElementsAre("out/per-file.csv", "out/pooled-objects.csv"));

  EXPECT_THAT(cells("per-file.csv", "file"), ElementsAre("a.nrrd", "bad.nrrd", "none.nrrd", "b.nrrd"));
  EXPECT_THAT(cells("per-file.csv", "status"), ElementsAre("ok", "failed", "ok", "ok"));
  EXPECT_THAT(cells("per-file.csv", "message")[1], Not(testing::IsEmpty()));
  EXPECT_THAT(cells("per-file.csv", "hysteresis_low"), ElementsAre("50", "", "50", "50"));
  EXPECT_THAT(cells("per-file.csv", "objects_rows"), ElementsAre("1", "", "0", "2"));
  EXPECT_THAT(folder.read("out/pooled-objects.csv"), testing::StartsWith(R"("file","unit","label",)"));
  EXPECT_THAT(cells("pooled-objects.csv", "file"), ElementsAre("a.nrrd", "b.nrrd", "b.nrrd"));
  EXPECT_THAT(cells("pooled-objects.csv", "unit"), ElementsAre("mm", "µm", "µm"));
  EXPECT_THAT(cells("pooled-objects.csv", "unit_2"), testing::IsEmpty());
  EXPECT_THAT(cells("pooled-objects.csv", "half"), ElementsAre("100", "60", "60"));
}

TEST_P(Batches, KeepsThresholdsOrSuggestsThemAsAsked) {
  writeDots("faint.nrrd", 3, 14);
  const auto objectsWith = [&](const std::string& thresholds) {
    EXPECT_EQ(runOn("faint.nrrd own.nrrd --thresholds " + thresholds).status, 0);
    return cells("per-file.csv", "objects_rows");
  };
  writeObjectsProject(R"({"low": 50, "high": 100})");
  EXPECT_THAT(objectsWith("saved"), ElementsAre("0", "2"));
  EXPECT_THAT(objectsWith("suggested"), ElementsAre("3", "2"));
  const std::string suggested = cells("per-file.csv", "hysteresis_high").at(1);

  writeObjectsProject("{}");
  EXPECT_THAT(objectsWith("saved"), ElementsAre("3", "2"));
  EXPECT_THAT(objectsWith("fixed"), ElementsAre("0", "2"));
  EXPECT_THAT(cells("per-file.csv", "hysteresis_high"), ElementsAre(suggested, suggested));
  EXPECT_EQ(runOn("own.nrrd --thresholds other").status, 2);
}

TEST_P(Batches, PoolsGroupsAndOnRequestRows) {
  writeProject(R"json({"id": 1, "analysis": "read", "name": "may.csv", "path": "may.csv"},
      {"id": 2, "analysis": "group", "inputs": {"data": {"node": 1}},
       "parameters": {"by": "shop", "measures": "sum(price) as total"}})json");
  create_directory(folder / "x");
  folder.write("pooled.csv", "shop,price,file\na,1,p\na,2,q\nb,4,r\n");
  folder.write("x/pooled.csv", "shop,price\na,0.5\n");
  EXPECT_EQ(runOn("x/pooled.csv").status, 0);
  EXPECT_FALSE(exists(folder / "out/pooled-rows.csv"));
  EXPECT_EQ(runOn("pooled.csv x/pooled.csv --pool-rows").status, 0);
  EXPECT_THAT(cells("pooled-group.csv", "total"), ElementsAre("3", "4"));  // It is the first input's own.
  EXPECT_THAT(cells("pooled-group-2.csv", "total"), ElementsAre("3", "4", "0.5"));
  EXPECT_THAT(cells("pooled-rows.csv", "file").back(), "x/pooled.csv");
  EXPECT_THAT(cells("pooled-rows.csv", "file_2"), ElementsAre("p", "q", "r", ""));
  EXPECT_THAT(cells("per-file.csv", "rows"), ElementsAre("3", "1"));
}

TEST(StandIns, ReplaceEveryReadingOfTheSourcesFileAndNoOther) {
  model::Document document;
  const model::NodeId source = document.add({.name = "cells.tif", .path = "/a/cells.tif"});
  const model::NodeId channel =
      document.add({.path = "/a/cells.tif", .parameters = {{"channel", 1}}, .isHidden = true});
  const model::NodeId mask = document.add({.name = "mask.tif", .path = "/a/mask.tif"});
  const auto addThresholds = [&](model::NodeId data) {
    return document.add({.analysis = "hysteresis", .parameters = {{"low", 1}}, .inputs = {{"data", {data}}}});
  };
  const model::NodeId ofChannel = addThresholds(channel);
  const model::NodeId ofMask = addThresholds(mask);

  const model::Document other = withInput(withSuggestedThresholds(document, source), source, "/b/more.tif");
  EXPECT_EQ(other.at(source).name, "more.tif");
  EXPECT_EQ(other.at(channel).path, "/b/more.tif");
  EXPECT_EQ(other.at(channel).parameters["channel"], 1);
  EXPECT_TRUE(other.at(ofChannel).parameters["low"].is_null());
  EXPECT_TRUE(other.hasSame(mask, document) && other.hasSame(ofMask, document));
}

TEST(StandIns, AreNamedApart) {
  EXPECT_THAT(model::namesOfInputs({"/a/1.nii", "/b/slices/"}), ElementsAre("1.nii", "slices"));
  EXPECT_THAT(model::namesOfInputs({"/d/a/x/1.nii", "/d/b/x/1.nii", "/d/a/x/1.nii"}),
              ElementsAre("a/x/1.nii", "b/x/1.nii", "a/x/1.nii (2)"));
}

}  // namespace
}  // namespace warplens::test
