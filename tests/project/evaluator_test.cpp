#include "app/project/evaluator.hpp"

#include "app/project/columns.hpp"
#include "app/project/sources.hpp"
#include "compute/summary/fingerprint.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/memory_limit.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

class Evaluating : public testing::Test {
 protected:
  Executor executor{Device::cpu};
  project::Evaluator evaluator{std::chrono::milliseconds(0)};
  Dataset data = project::readSource(executor, {.options = {{"kind", "blobs"}, {"rows", 50'000}}}).data;
  project::Step step{.analysis = "kmeans", .parameters = {{"k", 3}}};
};

TEST_F(Evaluating, ReusesAResultUntilItsRecipeChanges) {
  const auto first = evaluator.evaluate(executor, data, step);
  step.parameters["seed"] = 0;  // The fallback, so the same recipe.
  EXPECT_EQ(evaluator.evaluate(executor, data, step), first);
  step.parameters["k"] = 4;
  EXPECT_EQ(evaluator.evaluate(executor, data, step)->report["sizes"].size(), 4);
}

TEST_F(Evaluating, HoldsOnlyTheLastFewResults) {
  std::vector<std::weak_ptr<const project::Result>> results;
  for (int k = 2; k < 8; ++k) {
    step.parameters["k"] = k;
    results.push_back(evaluator.evaluate(executor, data, step));
  }
  EXPECT_TRUE(results[1].expired());
  step.parameters["k"] = 4;
  EXPECT_EQ(evaluator.evaluate(executor, data, step), results[2].lock());
}

TEST_F(Evaluating, EvictsAResultWhenMemoryIsShortAndMakesItAgain) {
  const std::weak_ptr first = evaluator.evaluate(executor, data, step);
  const project::Json report = first.lock()->report;
  {
    const MemoryLimit limit(1000);
    EXPECT_EQ(hostBuffer<std::byte>(100'000).size(), 100'000);
  }
  EXPECT_TRUE(first.expired());
  EXPECT_EQ(evaluator.evaluate(executor, data, step)->report, report);
}

TEST_F(Evaluating, FreesAReleasedSourceEvenInTheMiddleOfWork) {
  const std::weak_ptr result = evaluator.evaluate(executor, data, step, [&](const auto& /*make*/) {
    evaluator.release(step.source);
    return true;
  });
  EXPECT_TRUE(result.expired());
}

TEST_F(Evaluating, KeepsAStoppedRunUnderTheParametersThatRepeatIt) {
  const auto stopped = evaluator.evaluate(executor, data, step, [](const auto& /*make*/) { return false; });
  EXPECT_EQ(stopped->report["iterations"], 1);
  step.parameters.update(stopped->settled);
  EXPECT_EQ(evaluator.evaluate(executor, data, step), stopped);
  step.parameters.erase("stop-at");
  EXPECT_GT(evaluator.evaluate(executor, data, step)->report["iterations"], 1);
}

TEST_F(Evaluating, RefusesTheWrongKindOfData) {
  step = {.analysis = "hysteresis", .parameters = {{"low", 0}, {"high", 1}}};
  EXPECT_THAT(errorOf([&] { evaluator.evaluate(executor, data, step); }), mentions("needs a volume"));
}

WARPLENS_TEST_ON_BOTH_BACKENDS(Previews);

TEST_P(Previews, AreWholeForAnotherStream) {
  const Dataset data =
      project::readSource(executor(), {.options = {{"kind", "uniform"}, {"rows", 3'000'000}}}).data;
  const project::Step step{
      .analysis = "kmeans", .parameters = {{"k", 5}, {"max-iterations", 4}}, .where = "x > 0.5"};
  const Executor other = executor().sibling();
  int previews = 0;
  project::Evaluator().evaluate(executor(), data, step, [&](const auto& make) {
    const Table labels{make().added};
    const std::string seenAtOnce = fingerprint(other, labels);
    EXPECT_EQ(seenAtOnce, fingerprint(executor(), labels));
    return ++previews > 0;
  });
  EXPECT_EQ(previews, 4);
}

TEST(Columns, ThatMeasureComeFirst) {
  const Table table{{hostColumn("name", Texts{"a", "b", "c"}), hostColumn("c2", Indices{1, 2, 3}),
                     hostColumn("userID", Indices{7, 90, 8}), hostColumn("blank", Doubles(3, notANumber)),
                     hostColumn("fixed", Doubles(3, 0.5)), hostColumn("humid", Indices{7, 90, 8})}};
  const Executor executor(Device::cpu);
  EXPECT_THAT(project::namesOf(project::measurementColumns(executor, table)), ElementsAre("humid"));
  EXPECT_THAT(project::namesOf(project::columnsByInterest(executor, table)),
              ElementsAre("humid", "c2", "userID", "fixed", "name"));
}

TEST(Shares, NeverRoundToNoneOrAll) {
  EXPECT_EQ(project::formatShare(1, 1'000'000), "1 (< 0.1 %)");
  EXPECT_EQ(project::formatShare(999'999, 1'000'000), "999,999 (> 99.9 %)");
  EXPECT_EQ(project::formatShare(1, 8), "1 (12.5 %)");
}

}  // namespace
}  // namespace warplens::test
