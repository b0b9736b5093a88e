#include <chrono>

#include "tests/engine/engine_test.hpp"
#include "tests/support/data.hpp"
#include "tests/support/memory_limit.hpp"

namespace warplens::test {
namespace {

using model::Status;
using testing::EndsWith;

using Graph = EngineTest;

TEST_F(Graph, RunsEachOfALongChainOfStepsOnceAndInTimeWithItsLength) {
  const auto secondsFor = [this](int steps) {
    const NodeId data = read("c0\n1\n2\n");
    std::vector<NodeId> chain;
    for (int step = 1; step <= steps; ++step)
      chain.push_back(derive(data, std::format("c{}", step), std::format("c{} + 1", step - 1)));
    const auto start = std::chrono::steady_clock::now();
    compute();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    for (const NodeId step : chain) EXPECT_EQ(engine.runsOf(step), 1);
    EXPECT_THAT(csvOf(data), EndsWith(std::format(",{},{}\n", steps + 1, steps + 2)));
    removeNode(document, data);
    return taken.count();
  };
  // Eight times the steps would take 64 times as long if the cost were quadratic.
  const double few = secondsFor(100);
  EXPECT_LT(secondsFor(800), 24 * few + 1);
}

TEST_F(Graph, LetsAStepReadALaterOneButNotItsOwnResult) {
  const NodeId data = read("x\n1\n2\n");
  const NodeId first = derive(data, "a", "d + 1");
  derive(data, "b", "a * 2");
  derive(data, "d", "x * 10");
  compute();
  EXPECT_THAT(csvOf(data), EndsWith("\n2,21,42,20\n"));
  set(first, {{"expression", "b"}});
  EXPECT_THAT(failureOf(first), mentions("\"b\" comes from this analysis"));
}

TEST_F(Graph, RefusesANameInUseUnlessTheColumnWasGivenAnother) {
  const NodeId data = read("x\n1\n2\n");
  derive(data, "a", "x + 1");
  const NodeId second = derive(data, "a", "x * 2");
  compute();
  EXPECT_THAT(failureOf(second), mentions("[name]", "already"));
  pinColumnNames(document, second, {"x"});
  compute();
  EXPECT_EQ(csvOf(data), "\"x\",\"a\",\"a_2\"\n1,2,2\n2,3,4\n");
}

TEST_F(Graph, LeavesUnselectedRowsWithoutAValue) {
  const NodeId data = read("x\n1\n2\n3\n");
  const NodeId step = derive(data, "a", "x * 10");
  limitTo(step, "x != 2");
  compute();
  EXPECT_THAT(csvOf(data), EndsWith("\n1,10\n2,\n3,30\n"));
  limitTo(step, "a > 10");
  compute();
  EXPECT_THAT(failureOf(step), mentions("[where]", "Open as a Table"));
}

TEST_F(Graph, CopiesOnlyTheColumnsThatAStepOnSomeRowsReads) {
  constexpr Index rows = 100'000;
  const NodeId data = generate({{"kind", "uniform"}, {"rows", rows}, {"dimensions", 64}});
  compute();
  const NodeId step = add(data, "histogram", {{"column", engine.table(data).columns[5].name}});
  limitTo(step, engine.table(data).columns[9].name + " >= 0");
  const MemoryLimit limit(16 * rows * Index{sizeof(float)});
  compute();
  EXPECT_EQ(report(step)["selected"], rows);
}

TEST_F(Graph, KeepsAMadeTableLiveAndLetsItOutliveWhatItIsMadeFrom) {
  const NodeId data = read("x\n1\n2\n3\n");
  const NodeId step = derive(data, "a", "x * 10");
  const NodeId part = openRows(data, "a > 15");
  derive(part, "b", "a + 1");
  compute();
  EXPECT_THAT(csvOf(part), EndsWith("\"b\"\n2,20,21\n3,30,31\n"));
  set(step, {{"expression", "x * 6"}});
  EXPECT_THAT(csvOf(part), EndsWith("\"b\"\n3,18,19\n"));

  removeNode(document, data);
  compute();
  EXPECT_THAT(csvOf(part), EndsWith("\"b\"\n3,18,19\n"));
  EXPECT_EQ(engine.runsOf(data), 1);
}

TEST_F(Graph, FeedsAMaskToTheStepThatMeasuresIt) {
  const NodeId data = generate({{"kind", "porous"}, {"shape", {24, 20, 18}}});
  const NodeId measuring = add(data, "components", {{"low", 0.6}, {"high", 0.7}});
  const NodeId segmenting = document.feedersOf(measuring).front();
  compute();
  const Json before = report(measuring);
  set(segmenting, {{"low", 0.68}});
  EXPECT_NE(report(measuring), before);
  EXPECT_EQ(report(measuring), freshReport(measuring));
  EXPECT_EQ(engine.table(document.objectsOf(data).value_or(data)).rows, report(measuring)["components"]);
}

TEST_F(Graph, RefusesAnInputOfTheWrongKindAndFailsWhatFollows) {
  const NodeId data = read("x\n1\n2\n");
  const NodeId measuring = add(data, "components", {{"low", 0}, {"high", 1}});
  compute();
  EXPECT_THAT(failureOf(document.feedersOf(measuring).front()), mentions("needs a volume"));
  EXPECT_EQ(engine.state(measuring).status, Status::failed);
}

TEST_F(Graph, KeepsTheLastResultWhenMemoryIsShortAndRunsAgainOnRequest) {
  const NodeId step =
      add(generate({{"kind", "blobs"}, {"rows", 400'000}}), "derive", {{"name", "a"}, {"expression", "x"}});
  compute();
  const Json before = report(step);
  {
    const MemoryLimit limit(100'000);
    set(step, {{"expression", "x > 0"}});
    EXPECT_THAT(failureOf(step), mentions("not enough memory"));
    EXPECT_EQ(engine.ask(model::DetailsQuery{step}).report, before);
  }
  compute({.rerun = {step}});
  EXPECT_EQ(report(step)["type"], "bool");
}

}  // namespace

}  // namespace warplens::test
