#include "app/model/history.hpp"

#include <gtest/gtest.h>

namespace warplens::test {
namespace {

class Histories : public testing::Test {
 protected:
  void select(const std::string& condition) {
    history.record(document, "Select " + condition);
    document.change(source, [&](model::Node& node) { node.selection = condition; });
  }

  std::string selectionAfter(const std::optional<model::Document>& other) {
    if (!other) return "nothing to take";
    document = *other;
    return document.at(source).selection;
  }

  model::History history;
  model::Document document;
  model::NodeId source = document.add({});
};

TEST_F(Histories, MakeOneEntryOfAGestureAndNoneOfOneThatCameToNothing) {
  for (const auto& gesture : {std::vector{"a", "ab"}, {"x", "ab"}, {"c"}}) {
    for (const char* condition : gesture) select(condition);
    history.endGesture();
  }
  EXPECT_EQ(history.nextUndo(document)->title, "Select c");
  EXPECT_EQ(selectionAfter(history.undo(document)), "ab");
  EXPECT_EQ(selectionAfter(history.undo(document)), "");
  EXPECT_EQ(selectionAfter(history.undo(document)), "nothing to take");
  EXPECT_EQ(selectionAfter(history.redo(document)), "ab");
  select("d");
  EXPECT_EQ(selectionAfter(history.redo(document)), "nothing to take");
}

TEST_F(Histories, ForgetTheOldestEntries) {
  for (std::size_t edit = 0; edit < model::History::mostEntries + 2; ++edit) {
    select(std::to_string(edit));
    history.endGesture();
  }
  while (history.nextUndo(document) != nullptr) selectionAfter(history.undo(document));
  EXPECT_EQ(document.at(source).selection, "1");
}

TEST(Sources, LoseOnlyARealExtensionInTheirStems) {
  const auto stemOf = [](const std::string& name, const std::string& file) {
    return model::Node{.name = name, .path = file}.stem();
  };
  EXPECT_EQ(stemOf("run 2.5.csv", "/a/run 2.5.csv"), "run 2.5");
  EXPECT_EQ(stemOf("scan.nii.gz (2)", "/a/scan.nii.gz"), "scan");
  EXPECT_EQ(stemOf("run 2.5 selection", ""), "run 2.5 selection");
  EXPECT_EQ(stemOf(".csv", "/a/.csv"), ".csv");
}

}  // namespace
}  // namespace warplens::test
