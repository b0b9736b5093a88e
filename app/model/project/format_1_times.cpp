#include <set>

#include "app/io/basics/dates.hpp"
#include "app/model/positions.hpp"
#include "app/model/project/format_1.hpp"
#include "base/expression/syntax.hpp"

namespace warplens::model {
namespace {

bool isTimeWithoutOffset(const std::string& text) {
  return parseTimeParameter(text) && !io::hasTimeZone(text, io::DateOrder::yearFirst);
}

/// Finds the ends of the times that bound a range, as a brush writes them. Other text may only look like a
/// time.
void findTimeBounds(const expression::Node& node, std::set<std::size_t, std::greater<>>& ends) {
  const bool isOrdering = node.word.starts_with('<') || node.word.starts_with('>');
  for (const auto& argument : node.arguments) {
    const bool isTime = argument->kind == expression::Node::Kind::text &&
                        argument->word.find(':') != std::string::npos && isTimeWithoutOffset(argument->word);
    if (isOrdering && isTime) ends.insert(argument->end);
    findTimeBounds(*argument, ends);
  }
}

void markBoundsAsUtc(Json& owner, const char* key) {
  if (!owner.contains(key) || !owner[key].is_string()) return;
  std::string text = owner[key];
  std::set<std::size_t, std::greater<>> ends;
  if (const std::optional<expression::Node> tree = expression::tryParse(text)) findTimeBounds(*tree, ends);
  for (const std::size_t end : ends) text.insert(text.find_last_of("0123456789", end - 1) + 1, "Z");
  owner[key] = text;
}

void markRangeAsUtc(Json& range) {
  for (Json& end : range) {
    if (!end.is_string() || !isTimeWithoutOffset(toString(end))) continue;
    end = toString(end) + (toString(end).find(':') == std::string::npos ? " 00:00:00Z" : "Z");
  }
}

/// Tells whether it takes a time apart or holds a bare date. Neither can be marked as being in UTC.
bool dependsOnZone(const expression::Node& node) {
  static const std::set<std::string> parts{"year", "month", "day", "weekday", "hour", "minute"};
  using Kind = expression::Node::Kind;
  return (node.kind == Kind::call && parts.contains(node.word)) ||
         (node.kind == Kind::text && isTimeWithoutOffset(node.word)) ||
         std::ranges::any_of(node.arguments, [](const auto& argument) { return dependsOnZone(*argument); });
}

bool anyExpressionDependsOnZone(const Json& project) {
  const Json flat = project.flatten();
  return std::ranges::any_of(flat.get_ref<const Json::object_t&>(), [](const auto& entry) {
    const auto& [pointer, value] = entry;
    const bool isExpression = pointer.ends_with("/selection") || pointer.ends_with("/expression");
    const auto tree = isExpression ? expression::tryParse(toString(value)) : std::nullopt;
    return tree && dependsOnZone(*tree);
  });
}

void markBoundsAndRanges(Json& document) {
  for (Json& source : document.at("sources")) {
    markBoundsAsUtc(source, "selection");
    if (source.contains("made_from")) markBoundsAndRanges(source["made_from"]);
  }
  for (Json& step : document.at("steps")) {
    if (!step.contains("parameters")) continue;
    Json& parameters = step["parameters"];
    markBoundsAsUtc(parameters, "expression");
    if (parameters.contains("range")) markRangeAsUtc(parameters["range"]);
  }
}

void readFilesInUtc(Json& document) {
  for (Json& source : document.at("sources")) {
    if (source.contains("path") || source.contains("cells")) source["options"]["utc"] = true;
    if (source.contains("made_from")) readFilesInUtc(source["made_from"]);
  }
}

}  // namespace

void markTimesAsUtc(Json& document) {
  markBoundsAndRanges(document);
  if (anyExpressionDependsOnZone(document)) readFilesInUtc(document);
}

}  // namespace warplens::model
