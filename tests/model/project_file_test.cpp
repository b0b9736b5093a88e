#include "app/model/project/project.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/sample_projects.hpp"

namespace warplens::test {
namespace {

using model::Json;

template <int Version>
class SampleProjectTest : public testing::Test {
 protected:
  /// Of the sample with one value replaced.
  std::string refusalWith(const std::string& pointer, const Json& value) {
    Json json = Json::parse(folder.read(path.filename().native()));
    json[Json::json_pointer(pointer)] = value;
    return refusalOf(json.dump());
  }

  std::string refusalOf(const std::string& text) {
    return errorOf([&] { model::readProject(folder.write("bad.warplens", text)); });
  }

  ScratchFolder folder;
  std::filesystem::path path = copySampleProject(folder, Version);
};

using ProjectFiles = SampleProjectTest<model::projectVersion>;
using ProjectFilesOfFormat1 = SampleProjectTest<1>;

TEST_F(ProjectFiles, KeepEverythingWhenSavedAgainElsewhere) {
  const model::Project first = model::readProject(path);
  std::filesystem::create_directory(folder / "deeper");
  const std::string text = model::projectText(first, folder / "deeper/copy.warplens");
  const Json before = Json::parse(folder.read("everything.warplens")).flatten();
  const Json after = Json::parse(text).flatten();
  for (const auto& [pointer, value] : before.items()) {
    const bool isPath = pointer.ends_with("/path") || pointer.ends_with("/centers");
    if (!value.is_null()) {
      EXPECT_EQ(after.value(pointer, Json()), isPath ? Json("../" + value.get<std::string>()) : value)
          << pointer;
    }
  }
  const auto copy = folder.write("deeper/copy.warplens", text);
  EXPECT_EQ(model::projectText(model::readProject(copy), copy), text);
}

TEST_F(ProjectFiles, OpenWithAByteOrderMarkOrThroughALink) {
  folder.write("marked.warplens", "\xEF\xBB\xBF" + folder.read("everything.warplens"));
  const ScratchFolder other;
  std::filesystem::create_directory_symlink(folder.path(), other / "link");
  EXPECT_EQ(model::readProject(other / "link/marked.warplens").document.at(model::NodeId{1}).path,
            canonical(folder / "shop.csv"));
}

TEST_F(ProjectFilesOfFormat1, KeepTheirTimesInUtc) {
  Json json = Json::parse(folder.read("everything.warplens"));
  json["sources"][0]["selection"] =
      R"("2024-01-01 10:00:00" <= t < "2024-01-02 00:00" and item == "2024-01-01 10:00")";
  json["steps"][0]["parameters"]["range"] = {"2024-01-01", "2024-01-02 12:00:00"};
  const model::Document document = model::readProject(folder.write("old.warplens", json.dump())).document;
  EXPECT_EQ(document.at(model::NodeId{1}).selection,
            R"("2024-01-01 10:00:00Z" <= t < "2024-01-02 00:00Z" and item == "2024-01-01 10:00")");
  EXPECT_EQ(document.at(model::NodeId{2}).parameters["range"],
            Json::array({"2024-01-01 00:00:00Z", "2024-01-02 12:00:00Z"}));
}

TEST_F(ProjectFilesOfFormat1, KeepATimeThatHasAZoneAsItIs) {
  Json json = Json::parse(folder.read("everything.warplens"));
  const Json range = Json::array({"2024-01-01 10:00:00 UTC", "9999-01-01 00:00:00Z"});
  json["steps"][0]["parameters"]["range"] = range;
  const model::Document document = model::readProject(folder.write("old.warplens", json.dump())).document;
  EXPECT_EQ(document.at(model::NodeId{2}).parameters["range"], range);
}

TEST_F(ProjectFiles, OfANewerFormatAreRefusedAsSuch) {
  EXPECT_THAT(refusalWith("/version", 99), mentions("bad.warplens", "newer WarpLens", "format 99"));
}

TEST_F(ProjectFiles, ThatAreDamagedAreRefusedWithTheCause) {
  EXPECT_THAT(refusalOf(""), mentions("empty"));
  EXPECT_THAT(refusalOf("[1]"), mentions("not a WarpLens project"));
  EXPECT_THAT(refusalOf(folder.read("everything.warplens").substr(0, 200)), mentions("damaged", "line"));
  EXPECT_THAT(refusalOf(std::string(100'000, '[')), mentions("nested too deeply"));
  EXPECT_THAT(refusalWith("/nodes/1/inputs/data/node", 99), mentions("input is not there"));
  EXPECT_THAT(refusalWith("/nodes/1/inputs/data/node", 2), mentions("made from itself"));
  EXPECT_THAT(refusalWith("/nodes/1/inputs/data/output", "magic"), mentions("output that is not there"));
  EXPECT_THAT(refusalWith("/nodes/1/analysis", "magic"), mentions("magic"));
  EXPECT_THAT(refusalWith("/nodes/1/id", 1), mentions("one id"));
  EXPECT_THAT(refusalWith("/exports/0/extension", "/../x.csv"), mentions("extension"));
}

TEST_F(ProjectFilesOfFormat1, KeepTheirIdsParametersAndViews) {
  const model::Project project = model::readProject(path);
  const Json json = Json::parse(folder.read("everything.warplens"));
  for (const Json& step : json["steps"]) {
    const Json values = project.document.formValuesOf(step["id"]);
    for (const auto& [id, value] : step["parameters"].items()) {
      if (id == "centers" || value.is_null()) continue;
      EXPECT_EQ(values.at(id), value) << step["id"] << id;
    }
  }
  for (const Json& source : json["sources"]) {
    EXPECT_EQ(project.document.at(source["id"]).name, source["name"].get<std::string>());
    EXPECT_EQ(project.views.contains(source["id"]) ? project.views.at(source["id"]) : Json(),
              source.value("views", Json()));
  }
  EXPECT_EQ(project.exports.size(), json["exports"].size());
}

TEST_F(ProjectFilesOfFormat1, ThatAreDamagedAreRefusedWithTheCause) {
  EXPECT_THAT(refusalWith("/steps/0/source", 99), mentions("no source"));
  EXPECT_THAT(refusalWith("/steps/0/analysis", "magic"), mentions("magic"));
  EXPECT_THAT(refusalWith("/steps/1/parameters/k", "two"), mentions("damaged", "k must be"));
  EXPECT_THAT(refusalWith("/sources/3/measured_by", 14), mentions("no step measures"));
  EXPECT_THAT(refusalWith("/sources/1/id", 1), mentions("one id"));
  EXPECT_THAT(refusalWith("/exports/0/extension", "/../x.csv"), mentions("extension"));
}

}  // namespace
}  // namespace warplens::test
