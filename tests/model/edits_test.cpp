#include "app/model/edits.hpp"

#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using model::Json;
using model::NodeId;

TEST(Renaming, ChangesOnlyTheNamesOfColumns) {
  const auto after = [](const std::string& analysis, const Json& parameters) {
    model::Node step{.analysis = analysis, .parameters = parameters};
    renameColumns(step, {{"a", "min"}, {"min", "b c"}});
    return step.parameters;
  };
  EXPECT_EQ(after("derive", {{"expression", R"(min(`a`, aa) < min < 2 and kind == "a")"}})["expression"],
            R"(min(min, aa) < `b c` < 2 and kind == "a")");
  EXPECT_EQ(after("kmeans", {{"columns", {"a", "x", "min"}}})["columns"], Json({"min", "x", "b c"}));
  EXPECT_EQ(after("shrink", {{"threshold", "min^2"}})["threshold"], "min^2");
}

TEST(Renaming, PassesOverTheNameOfAColumnInAMadeTable) {
  model::Document document;
  const auto add = [&](NodeId data, const char* analysis, const Json& values) {
    return addStep(document, data, model::findAnalysis(analysis), values);
  };
  const NodeId table = document.add({});
  const NodeId step = add(table, "derive", {{"name", "derived"}, {"expression", "x"}});
  const NodeId part = document.add(
      {.analysis = model::openAnalysis, .inputs = {{model::dataInput, {table, model::Port::table}}}});
  add(part, "derive", {{"name", "e"}, {"expression", "x"}});
  const NodeId histogram = add(part, "histogram", {{"column", "derived"}});
  for (const char* typed : {"e", "en", "energy"}) setParameters(document, step, {{"name", typed}});
  EXPECT_EQ(document.at(histogram).parameters["column"], "energy");
}

TEST(Edits, PutAPreparationBetweenAVolumeAndItsStepsAndTakeItOutAgain) {
  model::Document document;
  const NodeId volume = document.add({});
  const NodeId segmenting = addStep(document, volume, model::findAnalysis("hysteresis"), Json::object());
  const model::Document before = document;
  const NodeId preparing = addStep(document, volume, model::findAnalysis("prepare"), Json::object());
  EXPECT_EQ(document.at(segmenting).data().node, preparing);
  removeNode(document, preparing);
  EXPECT_EQ(document, before);
}

TEST(Edits, KeepClosedDataOnlyWhileOtherDataIsMadeFromIt) {
  model::Document document;
  const NodeId table = document.add({});
  const NodeId histogram = addStep(document, table, model::findAnalysis("histogram"), Json::object());
  const NodeId part = document.add(
      {.analysis = model::openAnalysis, .inputs = {{model::dataInput, {table, model::Port::table}}}});
  removeNode(document, table);
  EXPECT_TRUE(document.has(table) && !document.has(histogram));
  EXPECT_THAT(document.allData(), testing::ElementsAre(part));
  removeNode(document, part);
  EXPECT_EQ(document, model::Document());
}

}  // namespace

}  // namespace warplens::test
