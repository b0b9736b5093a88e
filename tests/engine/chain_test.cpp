#include "app/model/chain.hpp"

#include "app/model/project/project.hpp"
#include "tests/engine/engine_test.hpp"

namespace warplens::test {
namespace {

std::string unquoted(std::string text) {
  std::erase(text, '"');
  return text;
}

using testing::ElementsAre;

class Chain : public EngineTest {
 protected:
  NodeId shop = read("who,spent\nann,1\nbob,20\nann,3\ncy,400\n");
};

TEST_F(Chain, RunsEachStepOnTheTableThatTheOneBeforeLeaves) {
  derive(shop, "total", "sum(spent)");
  const NodeId filter = add(shop, "keep", {{"condition", "spent < 100"}});
  derive(shop, "left", "sum(spent)");
  compute();
  EXPECT_EQ(unquoted(csvOf(shop)), "who,spent,total,left\nann,1,424,24\nbob,20,424,24\nann,3,424,24\n");
  switchOff(document, filter, true);
  compute();
  EXPECT_THAT(unquoted(csvOf(shop)), testing::EndsWith("cy,400,424,424\n"));
}

TEST_F(Chain, KeepsChartsAndGroupsAfterANewFilter) {
  const NodeId groups = add(shop, "group", {{"by", "who"}});
  const NodeId bars = add(shop, "bars", {{"by", "who"}});
  const NodeId filter = add(shop, "exclude", {{"column", "spent"}, {"from", 100}});
  compute();
  EXPECT_THAT(orderedSteps(document, shop), ElementsAre(filter, groups));
  EXPECT_EQ(report(groups)["groups"], 2);
  EXPECT_EQ(report(bars)["groups"], 2);
  removeNode(document, filter);
  compute();
  EXPECT_EQ(report(bars)["groups"], 3);
}

TEST_F(Chain, JoinsItsOwnGroupsBackWithNoCircle) {
  const NodeId groups = add(shop, "group", {{"by", "who"}, {"measures", "sum(spent) as all"}});
  const NodeId opened = document.add(
      {.name = "Groups", .analysis = model::openAnalysis, .inputs = {{model::dataInput, {groups}}}});
  const NodeId join = add(shop, "join");
  ASSERT_TRUE(canRead(document, shop, opened));
  setInput(document, join, "with", opened);
  compute();
  EXPECT_EQ(unquoted(csvOf(shop)), "who,spent,all\nann,1,4\nbob,20,20\nann,3,4\ncy,400,400\n");
  EXPECT_FALSE(isPossibleOrder(document, {join, groups}));
  EXPECT_FALSE(canRead(document, shop, openRows(shop, "spent > 1")));
}

TEST_F(Chain, RefusesAProjectInWhichATableIsJoinedToItself) {
  const NodeId join = add(shop, "join");
  document.change(join, [&](model::Node& node) { node.inputs["with"] = {shop, model::Port::table}; });
  const std::filesystem::path path = folder / "circle.warplens";
  folder.write("circle.warplens", model::projectText({document}, path));
  EXPECT_THROW(model::readProject(path), Error);
}

TEST_F(Chain, HasLaterStepsFollowARenamingAndEarlierOnesNot) {
  const NodeId earlier = derive(shop, "twice", "spent * 2");
  const NodeId rename = add(shop, "rename", {{"column", "spent"}, {"name", "cost"}});
  const NodeId later = add(shop, "bars", {{"by", "who"}, {"measure", "mean(cost) as typical"}});
  const model::NameSet own{"who", "spent"};
  for (const char* name : {"wh", "who", "whole cost"}) setParameters(document, rename, {{"name", name}}, own);
  EXPECT_EQ(document.at(earlier).parameters["expression"], "spent * 2");
  EXPECT_EQ(document.at(later).parameters["measure"], "mean(`whole cost`) as typical");
  EXPECT_EQ(document.at(later).parameters["by"], "who");
  switchOff(document, rename, true);
  EXPECT_EQ(document.at(later).parameters["measure"], "mean(spent) as typical");
}

TEST_F(Chain, NeverConfusesAColumnWithOneThatTookItsOldName) {
  const NodeId towns = read("who,town\nann,Oslo\nbob,Bern\ncy,Rome\n");
  const NodeId ports = read("who,town\nann,Kiel\nbob,Genoa\ncy,Cork\n");
  const NodeId twice = derive(shop, "twice", "spent * 2");
  setInput(document, add(shop, "join"), "with", towns);
  const NodeId first = add(shop, "rename", {{"column", "town"}, {"name", "home"}});
  setInput(document, add(shop, "join"), "with", ports);
  add(shop, "rename", {{"column", "town"}, {"name", "port"}});
  const auto expectTowns = [&](const std::string& start) {
    compute();
    EXPECT_THAT(unquoted(csvOf(shop)), testing::StartsWith(start));
  };
  expectTowns("who,spent,twice,home,port\nann,1,2,Oslo,Kiel\n");
  switchOff(document, first, true);
  expectTowns("who,spent,twice,town,port\nann,1,2,Oslo,Kiel\n");
  switchOff(document, first, false);
  moveStep(document, twice, {});
  expectTowns("who,spent,home,port,twice\nann,1,Oslo,Kiel,2\n");
}

TEST_F(Chain, KeepsGroupsAfterAFilterThatFollowsHidingAndRenaming) {
  const NodeId groups = add(shop, "group", {{"by", "who"}});
  const NodeId twice = derive(shop, "twice", "spent * 2");
  add(shop, "hide", {{"columns", {"spent"}}});
  add(shop, "rename", {{"column", "who"}, {"name", "buyer"}});
  add(shop, "rename", {{"column", "twice"}, {"name", "double"}});
  add(shop, "exclude", {{"column", "double"}, {"from", 100}});
  compute();
  EXPECT_EQ(document.at(groups).parameters["by"], "buyer");
  EXPECT_EQ(report(groups)["groups"], 2);
  EXPECT_THAT(finalColumnNames(document, twice), ElementsAre("double"));
}

TEST_F(Chain, FollowsARenamingInTheOtherTableOfAJoin) {
  const NodeId towns = read("who,town\nann,Oslo\n");
  const NodeId join = add(shop, "join");
  setInput(document, join, "with", towns);
  setParameters(document, join, {{"on", {"who"}}, {"other-on", {"who"}}});
  add(towns, "rename", {{"column", "who"}, {"name", "person"}});
  compute();
  EXPECT_EQ(report(join)["matched"], 2);
}

TEST_F(Chain, IsSavedWithItsOrderAndItsSwitches) {
  const NodeId first = derive(shop, "one", "1");
  const NodeId second = add(shop, "dedup", {{"columns", {"who"}}});
  setInPlace(document, second, true);
  moveStep(document, second, first);
  switchOff(document, first, true);
  const std::filesystem::path path = folder / "work.warplens";
  folder.write("work.warplens", model::projectText({document}, path));
  document = model::readProject(path).document;
  compute();
  EXPECT_THAT(orderedSteps(document, shop), ElementsAre(second, first));
  EXPECT_EQ(unquoted(csvOf(shop)), "who,spent\nann,1\nbob,20\ncy,400\n");
}

}  // namespace
}  // namespace warplens::test
