#include "app/model/wiring.hpp"

#include "app/model/chain.hpp"
#include "app/model/edits.hpp"
#include "app/model/strokes.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using model::Json;
using model::NodeId;
using testing::ElementsAre;

class Wiring : public testing::Test {
 protected:
  NodeId add(const char* analysis, std::optional<NodeId> focus = {}, const Json& values = Json::object()) {
    return addStep(document, volume, model::findAnalysis(analysis), values, focus);
  }

  /// Gives the volume for an input that is left out.
  [[nodiscard]] NodeId source(NodeId step, const char* input = model::dataInput) const {
    return sourceIn(document, step, input);
  }

  [[nodiscard]] NodeId sourceIn(const model::Document& other, NodeId step, const char* input) const {
    return other.at(step).inputs.contains(input) ? other.at(step).inputs.at(input).node : volume;
  }

  model::Document document;
  NodeId volume = document.add({});
  NodeId threshold = add("hysteresis", {}, {{"low", 1}, {"high", 2}});
};

TEST_F(Wiring, PutsARefinementBeforeWhatMeasuresTheMaskAndAMaskStepBeforeTheLabels) {
  const NodeId objects = add("components");
  const model::Document before = document;
  const NodeId split = add("split", objects);
  const NodeId morph = add("morph", split);
  EXPECT_THAT(orderedSteps(document, volume), ElementsAre(threshold, morph, split, objects));
  EXPECT_EQ(source(objects, "mask"), split);
  EXPECT_EQ(source(split), morph);
  EXPECT_EQ(source(add("thickness")), split);

  removeNode(document, document.stepsOf(volume).back());
  removeNode(document, morph);
  removeNode(document, split);
  EXPECT_EQ(document, before);
}

TEST_F(Wiring, LimitsEveryThresholdToARegionWhileThatIsThereAndOn) {
  const NodeId region = add("region");
  const NodeId clusters = add("kmeans");
  EXPECT_EQ(source(threshold, "within"), region);
  EXPECT_EQ(source(clusters, "within"), region);

  const NodeId margin = add("morph");
  EXPECT_EQ(source(margin), threshold);
  setSource(document, margin, model::dataInput, region);
  EXPECT_EQ(source(threshold, "within"), margin);

  switchOff(document, region, true);
  EXPECT_EQ(sourceIn(withoutOffSteps(document), threshold, "within"), volume);
  removeNode(document, region);
  EXPECT_EQ(source(clusters, "within"), volume);
}

TEST_F(Wiring, OffersNoStepThatIsMadeFromTheOneThatReads) {
  const NodeId morph = add("morph");
  const NodeId second = add("hysteresis");
  const NodeId combine = add("combine", morph);
  EXPECT_EQ(source(combine), morph);
  EXPECT_EQ(source(combine, "with"), second);
  EXPECT_THAT(sourcesFor(document, morph, document.at(morph).descriptor().inputs.front()),
              ElementsAre(threshold, second));
}

TEST_F(Wiring, PreparesTheChannelThatIsLookedAt) {
  const NodeId channel = add("channel");
  const NodeId second = add("hysteresis", channel);
  const NodeId prepared = add("prepare", second);
  EXPECT_EQ(source(prepared), channel);
  EXPECT_EQ(source(second), prepared);
  EXPECT_EQ(source(threshold), volume);
  EXPECT_FALSE(isAtFocus(document, prepared, threshold));
  EXPECT_EQ(thresholderFor(document, prepared), second);
  EXPECT_EQ(source(add("components", second)), prepared);
}

TEST_F(Wiring, ForgetsThresholdsThatWereSetForOtherValues) {
  const NodeId prepared = add("prepare");
  const NodeId ofOther = add("hysteresis", add("channel"), {{"low", 3}});
  const auto lowAfter = [&](const std::function<void()>& change) {
    setParameters(document, threshold, {{"low", 1}, {"up-to", 5}});
    const model::Document before = document;
    change();
    forgetShiftedValues(before, document);
    EXPECT_EQ(document.at(threshold).parameters["up-to"].is_null(),
              document.at(threshold).parameters["low"].is_null());
    return document.at(threshold).parameters["low"];
  };
  EXPECT_EQ(lowAfter([&] { setParameters(document, prepared, {{"gaussian", 1}}); }), 1);
  EXPECT_EQ(lowAfter([&] { setParameters(document, prepared, {{"background", 9}}); }), nullptr);
  EXPECT_EQ(lowAfter([&] { setParameters(document, prepared, {{"background", 12}}); }), 1);
  EXPECT_EQ(lowAfter([&] { removeNode(document, prepared); }), nullptr);
  EXPECT_EQ(document.at(ofOther).parameters["low"], 3);
}

TEST_F(Wiring, GoesBackToTheRegionAndTheMaskBeforeOneThatIsRemoved) {
  const NodeId first = add("region");
  const NodeId second = add("region");
  const NodeId eroded = add("morph", second);
  EXPECT_EQ(source(eroded), threshold);
  setSource(document, eroded, model::dataInput, second);
  EXPECT_EQ(source(threshold, "within"), eroded);
  EXPECT_EQ(source(add("paint", eroded)), eroded);
  const NodeId later = add("hysteresis");
  const NodeId split = add("split", later);
  removeNode(document, second);
  EXPECT_EQ(source(threshold, "within"), first);
  removeNode(document, later);
  EXPECT_EQ(source(split), threshold);
}

TEST_F(Wiring, BranchesOffFromTheMiddleOfALine) {
  const NodeId eroded = add("morph");
  const NodeId objects = add("components");
  const NodeId dilated = add("morph");
  setSource(document, dilated, model::dataInput, threshold);
  EXPECT_EQ(source(eroded), threshold);
  EXPECT_EQ(source(objects, "mask"), eroded);
}

TEST(Strokes, ComeBackFromJsonAndAreRefusedIfDamaged) {
  const std::vector<Stroke> strokes{
      {.effect = Stroke::Effect::erase, .sliceAxis = 1, .radius = 2.5, .points = {{1.25, 2, 3}}},
      {.tool = Stroke::Tool::loop,
       .effect = Stroke::Effect::keep,
       .direction = {1, 2, 0},
       .points = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}}};
  const Json json = model::toJson(strokes);
  ASSERT_TRUE(model::areStrokes(json));
  EXPECT_EQ(model::strokesOf(json), strokes);
  for (const Json& damage :
       {Json{{"points", {1, 2}}}, Json{{"tool", 3}}, Json{{"radius", -1}}, Json{{"direction", {0, 0, 0}}},
        Json{{"slice", "t"}}, Json{{"points", {1, 2, 1e300}}}}) {
    Json damaged = json;
    damaged[0].update(damage);
    EXPECT_FALSE(model::areStrokes(damaged)) << damage;
  }
}

}  // namespace
}  // namespace warplens::test
