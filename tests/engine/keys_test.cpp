#include "tests/engine/engine_test.hpp"
#include "tests/support/data.hpp"
#include "tests/support/memory_limit.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

using Keys = EngineTest;

TEST_F(Keys, LeaveAStepAloneUntilSomethingThatItReadsChanges) {
  const NodeId data = read("x,y\n1,5\n2,6\n9,7\n");
  const NodeId first = derive(data, "a", "x + 1");
  const NodeId reader = derive(data, "b", "a * 2");
  const NodeId other = add(data, "histogram", {{"column", "y"}});
  compute();
  derive(data, "c", "x");
  set(first, {{"expression", "x + 2"}});
  EXPECT_THAT(
      (std::array{engine.runsOf(data), engine.runsOf(first), engine.runsOf(reader), engine.runsOf(other)}),
      ElementsAre(1, 2, 2, 1));
  EXPECT_THAT(csvOf(data), testing::EndsWith("\n9,7,11,22,9\n"));
}

TEST_F(Keys, IncludeTheColumnsOfEarlierStepsThatAreReadByDefault) {
  const NodeId data = generate({{"kind", "uniform"}, {"rows", 2000}});
  const NodeId earlier = derive(data, "wide", "x * 100");
  const NodeId pca = add(data, "pca");
  derive(data, "later", "y * 1000");
  compute();
  EXPECT_EQ(report(pca)["columns"], Json({"x", "y", "wide"}));
  EXPECT_GT(report(pca)["shares"][0], 0.99);
  EXPECT_EQ(report(pca), freshReport(pca));

  set(earlier, {{"expression", "x / 100"}});
  EXPECT_LT(report(pca)["shares"][0], 0.6);
  EXPECT_EQ(report(pca), freshReport(pca));
}

TEST_F(Keys, IncludeTheNumberOfRows) {
  const NodeId part = openRows(read("x\n1\n2\n3\n"), "x > 1");
  const NodeId constant = derive(part, "one", "1");
  compute();
  EXPECT_EQ(report(constant)["rows"], 2);
  limitTo(part, "x > 0");
  compute();
  EXPECT_EQ(report(constant)["rows"], 3);
}

TEST_F(Keys, IncludeTheContentsOfAFileOfCentres) {
  const NodeId data = read("x\n1.5\n2.5\n9.5\n");
  const Json parameters{{"centers", folder.write("centres.csv", "x\n2\n9\n")}};
  const NodeId first = add(data, "kmeans", parameters);
  compute();
  EXPECT_EQ(report(first)["sizes"], (Indices{2, 1}));

  folder.write("centres.csv", "x\n1\n3\n");
  const NodeId second = add(data, "kmeans", parameters);
  compute();
  EXPECT_EQ(report(second)["sizes"], (Indices{1, 2}));
}

TEST_F(Keys, FindAStoppedRunUnderTheParametersThatRepeatIt) {
  const NodeId step = add(generate({{"kind", "uniform"}, {"rows", 200'000}}), "kmeans",
                          {{"k", 40}, {"restarts", 10'000}, {"tolerance", 0}});
  engine.send(document);
  engine.runUntil([&] { return engine.state(step).result != nullptr; });
  compute({.stopAndKeep = {step}});
  const Json stopped = report(step);
  document.change(step,
                  [&](model::Node& node) { node.parameters.update(engine.state(step).result->settled); });
  compute();
  EXPECT_EQ(engine.runsOf(step), 1);
  EXPECT_EQ(freshReport(step), stopped);
}

engine::ComputedPtr resultOfBytes(Index bytes) {
  const Column column{"x", Array(hostBuffer<std::uint8_t>(bytes))};
  return std::make_shared<const engine::Computed>(analyses::Result{.output = Table{{column}}});
}

TEST(Store, HoldsOnlyTheLastFewResults) {
  engine::Store store;
  for (model::Key key = 0; key <= engine::Store::mostHeld; ++key) {
    const engine::ComputedPtr result = resultOfBytes(1);
    store.remember(key, result);
    store.hold(model::NodeId{1}, result);
  }
  EXPECT_EQ(store.find({}, 0), nullptr);
  EXPECT_NE(store.find({}, 1), nullptr);
  store.release(model::NodeId{1});
  EXPECT_EQ(store.find({}, 1), nullptr);
}

TEST(Store, LetsGoOfAResultWhenMemoryIsShort) {
  engine::Store store;
  {
    const engine::ComputedPtr result = resultOfBytes(200'000);
    store.remember(7, result);
    store.hold(model::NodeId{1}, result);
  }
  const MemoryLimit limit(1000);
  EXPECT_NE(store.find({}, 7), nullptr);
  EXPECT_EQ(hostBuffer<std::byte>(100'000).size(), 100'000);
  EXPECT_EQ(store.find({}, 7), nullptr);
}

}  // namespace

}  // namespace warplens::test
