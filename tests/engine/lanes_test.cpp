#include "app/engine/graph/recipe.hpp"
#include "compute/summary/fingerprint.hpp"
#include "tests/engine/engine_test.hpp"
#include "tests/support/backend_test.hpp"

namespace warplens::test {
namespace {

using model::Status;

/// A k-means that would take hours is under way.
class Lanes : public EngineTest {
 protected:
  Lanes() {
    engine.send(document);
    engine.runUntil([this] { return engine.state(endless).result != nullptr; });
  }

  NodeId data = generate({{"kind", "uniform"}, {"rows", 200'000}});
  NodeId endless = add(data, "kmeans", {{"k", 40}, {"restarts", 10'000}, {"tolerance", 0}});
};

TEST_F(Lanes, LetDataOpenAndBeExportedDuringALongAnalysis) {
  const NodeId other = read("x\n1\n2\n");
  const NodeId histogram = add(other, "histogram", {{"column", "x"}});
  engine.send(document);
  engine.runUntil([&] { return engine.state(histogram).status == Status::ready; });
  EXPECT_EQ(engine.ask(model::ProfileQuery{other}).columnsByInterest.size(), 1);
  EXPECT_EQ(csvOf(other), "\"x\"\n1\n2\n");
  EXPECT_EQ(engine.state(endless).status, Status::computing);
}

TEST_F(Lanes, LetRowsBeSortedAndSummarisedDuringALongAnalysis) {
  const model::Key order = engine.ask(model::SortQuery{data, "x"});
  const model::RowPage page = engine.ask(model::RowsQuery{{.table = data, .order = order}, 0, 1});
  const auto statistics = engine.ask(model::StatisticsQuery{data, {"x"}});
  const auto x = std::ranges::find(page.columns, "x", &model::ColumnInfo::name) - page.columns.begin();
  EXPECT_EQ(page.cells.front()[x].value, statistics.front().all.values[2]);
  EXPECT_EQ(engine.state(endless).status, Status::computing);
}

TEST_F(Lanes, StopALongAnalysisAndAnExportThatWaitsForIt) {
  const model::QueryId exporting = engine.begin(exportOf({endless}));
  engine.cancel(exporting);
  EXPECT_TRUE(std::holds_alternative<model::QueryCancelled>(engine.replyTo(exporting).outcome));
  compute({.cancelsAll = true});
  EXPECT_EQ(engine.state(endless).status, Status::cancelled);
  EXPECT_EQ(folder.fileCount(), 0);
}

TEST_F(Lanes, FreeClosedDataEvenInTheMiddleOfWork) {
  removeNode(document, data);
  compute();
  while (engine.ask(model::StatusQuery{}).hostInUse > 100'000) std::this_thread::yield();
  EXPECT_TRUE(std::holds_alternative<model::NotYetKnown>(
      engine.replyTo(engine.begin(model::DetailsQuery{endless})).outcome));
}

WARPLENS_TEST_ON_BOTH_BACKENDS(Previews);

TEST_P(Previews, AreWholeForAnotherStream) {
  model::Document document;
  const model::NodeId data = document.add({.parameters = {{"kind", "uniform"}, {"rows", 3'000'000}}});
  const model::NodeId step =
      addStep(document, data, model::findAnalysis("kmeans"), {{"k", 5}, {"max-iterations", 4}});
  document.change(step, [](model::Node& node) { node.where = "x > 0.5"; });
  const engine::Plan plan(document, {{step}}, {{data, {"x", "y"}}}, {});
  engine::ComputedPtr rows;
  const auto resultOf = [&](model::NodeId /*id*/) { return rows; };
  engine::LateExecutor ready(executor());
  rows = engine::Recipe(document, plan, data, resultOf).run(ready);
  executor().finish();

  const Executor other = executor().sibling();
  int previews = 0;
  std::ignore = engine::Recipe(document, plan, step, resultOf).run(ready, [&](const auto& make) {
    const Table labels{std::get<analyses::AddedColumns>(make()->result.output).columns};
    const std::string seenAtOnce = fingerprint(other, labels);
    EXPECT_EQ(seenAtOnce, fingerprint(executor(), labels));
    return ++previews > 0;
  });
  EXPECT_EQ(previews, 4);
}

}  // namespace

}  // namespace warplens::test
