#include "app/model/group_condition.hpp"

#include <algorithm>
#include <format>

#include "base/expression/list.hpp"
#include "base/expression/tokens.hpp"
#include "base/words.hpp"

namespace warplens::model {
namespace {

/// A function such as `mean` or `row` would mean something else among the rows than among their groups.
bool isAboutOneRow(const expression::Node& node) {
  const bool isSafe = node.kind != expression::Node::Kind::call || !expression::isPlainName(node.word) ||
                      node.word == "inside" || node.word == "log10" || node.word == "ismissing";
  return isSafe &&
         std::ranges::all_of(node.arguments, [](const auto& argument) { return isAboutOneRow(*argument); });
}

std::vector<expression::Item> itemsOfKind(const Node& step, FieldKind kind) {
  std::vector<expression::Item> items;
  for (const Field& field : step.descriptor().fields) {
    const Json text = step.parameters.value(field.id, Json());
    if (field.kind == kind && text.is_string())
      std::ranges::copy(expression::trySplitList(toString(text)), std::back_inserter(items));
  }
  return items;
}

bool hasGroupsOfAllRows(const Document& document, NodeId groups, NodeId grouper) {
  return document.currentVersionOf(groups) == groups && document.at(groups).where.empty() &&
         document.conditionOf(grouper).empty() &&
         document.at(grouper).data().node == document.currentVersionOf(document.dataOf(grouper));
}

}  // namespace

std::vector<expression::Item> keysOfGroups(const Node& grouper) {
  const Json keys = grouper.parameters.value(grouper.descriptor().groupKeysField, Json());
  return expression::trySplitList(keys.is_string() ? toString(keys) : "");
}

std::optional<std::string> conditionOnGroupedRows(const Document& document, NodeId groups, NodeId grouper) {
  const std::string& selection = document.at(groups).selection;
  const std::optional<expression::Node> tree = expression::tryParse(selection);
  const Node& step = document.at(grouper);
  const std::vector<expression::Item> keys = keysOfGroups(step);
  const bool isPivot = itemsOfKind(step, FieldKind::key).size() > keys.size();
  if (!tree || !isAboutOneRow(*tree) || keys.empty() || isPivot ||
      !hasGroupsOfAllRows(document, groups, grouper))
    return std::nullopt;

  std::map<std::string, std::string> meanings;
  for (const expression::Item& key : keys) {
    // Within `first`, a formula is computed as it was for the grouping.
    const bool isColumn = key.text == expression::quoteName(key.name());
    meanings.emplace(key.name(), isColumn ? key.text : std::format("first({})", key.text));
  }
  for (const expression::Item& measure : itemsOfKind(step, FieldKind::measure))
    meanings.emplace(measure.name(), measure.text);
  const auto hasMeaning = [&](const std::string& name) { return meanings.contains(name); };
  if (!std::ranges::all_of(expression::namesIn(selection), hasMeaning)) return std::nullopt;
  return std::format("per({}, {})", expression::substituted(selection, meanings),
                     joinWith(", ", keys, &expression::Item::text));
}

}  // namespace warplens::model
