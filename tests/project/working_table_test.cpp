#include "app/project/working_table.hpp"

#include "app/project/columns.hpp"
#include "app/project/run_step.hpp"
#include "app/project/step_inputs.hpp"
#include "tests/support/data.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using project::namesOf;
using project::StepId;
using testing::ElementsAre;

class Working : public testing::Test {
 protected:
  StepId derive(const std::string& name, const std::string& expression) {
    const StepId step = document
                            .add({.source = source,
                                  .analysis = "derive",
                                  .parameters = {{"name", name}, {"expression", expression}}})
                            .id;
    run(step);
    return step;
  }

  void run(StepId step) {
    table.refuseCircle(document, step);
    table.setAdded(
        step,
        project::runStep(Executor(Device::cpu), table.inputOf(document, step), document.at(step)).added);
  }

  project::Document document;
  project::SourceId source = document.add(project::Source{}).id;
  project::WorkingTable table{{{hostColumn("x", Indices{1, 2, 3})}}};
};

TEST_F(Working, KeepsFromAStepWhatIsMadeFromItsResult) {
  const StepId first = derive("a", "x + 1");
  derive("b", "a * 2");
  derive("c", "b * 2");
  derive("d", "x");
  EXPECT_THAT(namesOf(table.inputOf(document, first).columns), ElementsAre("x", "d"));
  run(first);
  EXPECT_THAT(namesOf(table.whole().columns), ElementsAre("x", "a", "b", "c", "d"));

  document.setParameters(first, {{"name", "a"}, {"expression", "c"}});
  EXPECT_THAT(errorOf([&] { run(first); }), mentions("\"c\" comes from this analysis"));
}

TEST_F(Working, TellsWhenAStepsInputHasChanged) {
  const StepId first = derive("a", "x + 1");
  const StepId second = derive("b", "a");
  const auto read = [&] { return project::StepInputs::of(document.at(second), table.whole()); };
  const auto before = read();
  derive("c", "x");
  EXPECT_EQ(read(), before);
  run(first);
  EXPECT_NE(read(), before);
}

TEST_F(Working, RefusesANameInUseUnlessTheColumnWasGivenAnother) {
  derive("a", "x + 1");
  EXPECT_THAT(errorOf([&] { derive("a", "x * 2"); }), mentions("[name]", "already"));
  // As it is when both were computed at once.
  const StepId second = document.stepsOf(source).back();
  document.setRenamedColumns(second, {{"a", "a_2"}});
  run(second);
  EXPECT_THAT(cellsOf(table.whole().columns.back()), ElementsAre("2", "4", "6"));
}

TEST_F(Working, LeavesUnselectedRowsWithoutAValue) {
  const StepId step = derive("a", "x * 10");
  document.limitToSelection(step, true);
  document.setSelection(source, "x != 2");
  run(step);
  EXPECT_THAT(cellsOf(table.whole().columns.back()), ElementsAre("10", "", "30"));
  document.setSelection(source, "a > 10");
  EXPECT_THAT(errorOf([&] { run(step); }), mentions("[where]", "Open as a Table"));
}

TEST(Renaming, ChangesOnlyTheNamesOfColumns) {
  const expression::Renaming renaming{{"a", "min"}, {"min", "b c"}};
  const auto after = [&](const std::string& analysis, const project::Json& parameters) {
    return project::renamedParameters({.analysis = analysis, .parameters = parameters}, renaming);
  };
  EXPECT_EQ(after("derive", {{"expression", R"(min(`a`, aa) < min < 2 and kind == "a")"}})["expression"],
            R"(min(min, aa) < `b c` < 2 and kind == "a")");
  EXPECT_EQ(after("kmeans", {{"columns", {"a", "x", "min"}}})["columns"], project::Json({"min", "x", "b c"}));
  EXPECT_EQ(after("shrink", {{"threshold", "min^2"}})["threshold"], "min^2");
}

}  // namespace
}  // namespace warplens::test
