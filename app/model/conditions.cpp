#include "app/model/conditions.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <numeric>

#include "base/expression/syntax.hpp"
#include "base/expression/tokens.hpp"
#include "base/format.hpp"
#include "base/time_zone.hpp"
#include "base/words.hpp"

namespace warplens::model {
namespace {

using expression::quoteName;
using expression::quoteText;

constexpr const char* noRow = "false";

bool isDiscrete(const ColumnInfo& column) {
  return column.holdsPlainIntegers && column.kind != ColumnKind::timestamp;
}

std::string literal(const ColumnInfo& column, double value) {
  switch (column.kind) {
    case ColumnKind::text: return quoteText(column.categories.names.at(std::llround(value)));
    case ColumnKind::boolean: return value != 0 ? "true" : "false";
    case ColumnKind::number: break;
    default: return quoteText(formatValue(column.kind, value, column.timeZone));
  }
  const bool allDigits = value == std::floor(value) && std::abs(value) < 0x1p64;
  return allDigits ? std::format("{:.0f}", value + 0) : std::format("{}", value);
}

/// The nearest time that the column can hold at or above an edge, or at or below it. A literal is no finer
/// than a microsecond, so for a finer column the outermost edges move outward, to keep its first and last
/// rows.
std::string timeBeside(const ColumnInfo& column, double edge, bool upward, bool isOutermost) {
  const double ticksPerSecond = std::round(1 / column.slope);
  const double perSecond = std::min(ticksPerSecond, 1e6);
  if (isOutermost && ticksPerSecond > perSecond) upward = !upward;
  double units = std::round(edge * perSecond);
  const double time = units * (ticksPerSecond / perSecond) * column.slope;
  if (upward ? time < edge : time > edge) units += upward ? 1 : -1;
  return quoteText(formatTimestamp(std::llround(units), std::llround(perSecond), column.timeZone));
}

/// Gives a range of categories of which not all are named. Its ends move outward to those that are, by less
/// than a pixel.
std::string namedRange(const ColumnInfo& column, double first, double last) {
  const std::map<Index, std::string>& names = column.categories.names;
  return std::format("{} <= {} <= {}", quoteText(std::prev(names.upper_bound(std::llround(first)))->second),
                     quoteName(column.name), quoteText(names.lower_bound(std::llround(last))->second));
}

bool namesAll(const Categories& categories, double first, double last) {
  const auto begin = categories.names.lower_bound(std::llround(first));
  return std::distance(begin, categories.names.upper_bound(std::llround(last))) ==
         std::llround(last - first) + 1;
}

/// Gives the condition for the whole values from `first` to `last`. The column must be discrete.
std::string wholeRange(const ColumnInfo& column, double first, double last) {
  if (column.kind == ColumnKind::text || column.kind == ColumnKind::boolean) {
    first = std::max(first, 0.0);
    last = std::min(last,
                    column.kind == ColumnKind::text ? static_cast<double>(column.categories.count) - 1 : 1);
  }
  const std::string name = quoteName(column.name);
  if (first > last) return noRow;
  if (column.kind == ColumnKind::text && !namesAll(column.categories, first, last))
    return namedRange(column, first, last);
  if (first == last) return std::format("{} == {}", name, literal(column, first));
  constexpr double mostListed = 6;
  if ((column.kind != ColumnKind::text && column.kind != ColumnKind::boolean) || last - first >= mostListed)
    return std::format("{} <= {} <= {}", literal(column, first), name, literal(column, last));
  std::vector<std::string> listed;
  for (int step = 0; step <= last - first; ++step) listed.push_back(literal(column, first + step));
  return std::format("{} in ({})", name, joinWith(", ", listed));
}

double rounded(const ColumnInfo& column, Position position) {
  if (column.kind == ColumnKind::timestamp) {
    const auto offset = static_cast<double>(TimeZone(column.timeZone).offsetAt(std::llround(position.value)));
    for (const double unit : {double{secondsPerDay}, 3600.0, 60.0, 1.0}) {
      if (position.precision >= unit) return std::round((position.value + offset) / unit) * unit - offset;
    }
  }
  return roundToPrecision(position.value, position.precision);
}

/// Categories are lines across the polygon, and each is cut where it crosses a side.
std::string slicedByCategory(const PolygonAxis& text, const PolygonAxis& other) {
  const auto [least, most] = std::ranges::minmax(text.corners, {}, &Position::value);
  const auto lastCode = static_cast<double>(text.column.categories.count) - 1;
  const Index stride = text.column.categories.stride;
  std::string condition;
  for (auto code = static_cast<Index>(std::clamp(std::ceil(least.value), 0.0, lastCode + 1));
       static_cast<double>(code) <= std::min(most.value, lastCode); code += stride) {
    const auto line = static_cast<double>(code);
    std::vector<Position> crossings;
    for (std::size_t to = 0, from = text.corners.size() - 1; to < text.corners.size(); from = to++) {
      const double start = text.corners[from].value;
      const double end = text.corners[to].value;
      if ((start > line) == (end > line)) continue;
      const double share = (line - start) / (end - start);
      const Position a = other.corners[from];
      const Position b = other.corners[to];
      crossings.push_back({other.logarithmic ? a.value * std::pow(b.value / a.value, share)
                                             : std::lerp(a.value, b.value, share),
                           std::min(a.precision, b.precision)});
    }
    std::ranges::sort(crossings, {}, &Position::value);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      const std::string stretch = rangeCondition(other.column, crossings[i], crossings[i + 1]);
      if (stretch == noRow) continue;
      condition +=
          std::format("{}({} and {})", condition.empty() ? "" : " or ",
                      wholeRange(text.column, line, line + static_cast<double>(stride - 1)), stretch);
    }
  }
  return condition.empty() ? noRow : condition;
}

/// Puts a condition in parentheses if its outermost logical operator is not `joint`.
std::string asOperand(const std::string& condition, std::string_view joint) {
  const std::optional<expression::Node> root = expression::tryParse(condition);
  const auto isOtherJoint = [joint](const expression::Node& node) {
    return node.kind == expression::Node::Kind::call && node.word != joint &&
           (node.word == "and" || node.word == "or" || node.word == "unless");
  };
  return !root || isOtherJoint(*root) ? '(' + condition + ')' : condition;
}

}  // namespace

std::string rangeCondition(const ColumnInfo& column, Position from, Position to) {
  if (from.value > to.value) std::swap(from, to);
  if (isDiscrete(column)) return wholeRange(column, std::ceil(from.value), std::floor(to.value));
  return std::format("{} <= {} <= {}", literal(column, rounded(column, from)), quoteName(column.name),
                     literal(column, rounded(column, to)));
}

std::string binCondition(const ColumnInfo& column, std::span<const double> edges, std::size_t bin,
                         Closed closed) {
  const bool hasLow = closed == Closed::left || bin == 0;
  const bool hasHigh = closed == Closed::right || bin + 2 == edges.size();
  if (isDiscrete(column)) {
    return wholeRange(column, hasLow ? std::ceil(edges[bin]) : std::floor(edges[bin]) + 1,
                      hasHigh ? std::floor(edges[bin + 1]) : std::ceil(edges[bin + 1]) - 1);
  }
  const auto edge = [&](std::size_t which, bool upward) {
    if (column.kind != ColumnKind::timestamp) return literal(column, edges[which]);
    return timeBeside(column, edges[which], upward, which == 0 || which + 1 == edges.size());
  };
  return std::format("{} {} {} {} {}", edge(bin, hasLow), hasLow ? "<=" : "<", quoteName(column.name),
                     hasHigh ? "<=" : "<", edge(bin + 1, !hasHigh));
}

std::string groupCondition(const GroupList& groups, std::size_t group) {
  const std::string name = quoteName(groups.column.name);
  const auto valueOf = [&](const GroupList::Group& one) { return literalOf(groups.column.kind, one.name); };
  if (group < groups.list.size()) return std::format("{} == {}", name, valueOf(groups.list[group]));
  if (groups.others == 0) return std::format("ismissing({})", name);
  std::vector<std::string> listed(groups.list.size());
  std::ranges::transform(groups.list, listed.begin(), valueOf);
  return std::format("true unless {} in ({})", name, joinWith(", ", listed));
}

std::string literalOf(ColumnKind kind, const std::string& cell) {
  if (cell.empty() || kind == ColumnKind::boolean) return cell;
  if (kind != ColumnKind::number) return quoteText(cell);
  // The language has no word for infinity.
  return cell.ends_with("inf") ? cell.substr(0, cell.size() - 3) + "1 / 0" : cell;
}

std::string oneOfCondition(const std::string& subject, std::vector<std::string> literals) {
  const std::optional<expression::Node> tree = expression::tryParse(subject);
  const bool isOperation =
      tree && tree->kind == expression::Node::Kind::call && !expression::isPlainName(tree->word);
  const std::string whole = isOperation ? '(' + subject + ')' : subject;
  std::vector<std::string> tests;
  const bool hasMissing = std::erase(literals, "") > 0;
  if (literals.size() == 1) tests.push_back(std::format("{} == {}", whole, literals.front()));
  if (literals.size() > 1) tests.push_back(std::format("{} in ({})", whole, joinWith(", ", literals)));
  if (hasMissing) tests.push_back(std::format("ismissing({})", subject));
  return tests.empty() ? noRow : joinWith(" or ", tests);
}

std::string placesCondition(const ChartAxis& axis, const std::vector<std::size_t>& places) {
  if (places.empty()) return noRow;
  const ChartAxis::Place& first = axis.places[places.front()];
  const ChartAxis::Place& last = axis.places[places.back()];
  const bool isStretch =
      axis.isAscending && places.back() - places.front() + 1 == places.size() && !last.literal.empty();
  if (isStretch && places.size() > 2 && last.end.empty() && axis.column.kind != ColumnKind::text)
    return std::format("{} <= {} <= {}", first.literal, asOperand(axis.subject, ""), last.literal);
  const auto binsFrom = [&](const ChartAxis::Place& from, const ChartAxis::Place& to) {
    return std::format("{} <= {} < {}", from.literal, axis.subject, to.end);
  };
  if (isStretch && !last.end.empty()) return binsFrom(first, last);

  std::vector<std::string> tests;
  std::vector<std::string> literals;
  for (const std::size_t number : places) {
    const ChartAxis::Place& place = axis.places[number];
    if (place.isRest) {
      std::vector<std::size_t> others(axis.places.size() - 1);
      std::iota(others.begin(), others.end(), 0);
      tests.push_back('(' + combine("", Combine::subtract, placesCondition(axis, others)) + ')');
    } else if (place.end.empty()) {
      literals.push_back(place.literal);
    } else {
      tests.push_back(binsFrom(place, place));
    }
  }
  if (!literals.empty()) tests.push_back(oneOfCondition(axis.subject, std::move(literals)));
  return joinWith(" or ", tests);
}

std::string beyondCondition(const ColumnInfo& column, double edge, bool above) {
  if (isDiscrete(column)) edge = above ? std::floor(edge) : std::ceil(edge);
  return std::format("{} {} {}", quoteName(column.name), above ? '>' : '<', literal(column, edge));
}

std::string labelsCondition(std::vector<Index> labels) {
  std::ranges::sort(labels);
  std::vector<std::string> runs;
  for (auto first = labels.begin(); first != labels.end();) {
    const auto gap =
        std::adjacent_find(first, labels.end(), [](Index label, Index next) { return next > label + 1; });
    const auto last = gap == labels.end() ? gap - 1 : gap;
    runs.push_back(first == last ? std::format("{} == {}", labelColumn, *first)
                                 : std::format("{} <= {} <= {}", *first, labelColumn, *last));
    first = last + 1;
  }
  // Each "or" nests one level deeper, so a long list is bracketed in groups.
  constexpr std::size_t groupSize = 100;
  if (runs.size() <= groupSize) return joinWith(" or ", runs);
  std::vector<std::string> groups;
  for (std::size_t first = 0; first < runs.size(); first += groupSize) {
    groups.push_back(
        '(' + joinWith(" or ", std::span(runs).subspan(first, std::min(groupSize, runs.size() - first))) +
        ')');
  }
  return joinWith(" or ", groups);
}

std::string polygonCondition(const PolygonAxis& x, const PolygonAxis& y) {
  if (x.column.kind == ColumnKind::text) return slicedByCategory(x, y);
  if (y.column.kind == ColumnKind::text) return slicedByCategory(y, x);
  std::vector<std::string> arguments;
  for (const PolygonAxis* axis : {&x, &y}) {
    const std::string name = quoteName(axis->column.name);
    arguments.push_back(axis->logarithmic ? std::format("log10({})", name) : name);
  }
  const auto coordinate = [](const PolygonAxis& axis, std::size_t corner) {
    const auto [value, precision] = axis.corners[corner];
    return axis.logarithmic ? roundToPrecision(std::log10(value), std::log10(1 + precision / value))
                            : roundToPrecision(value, precision);
  };
  for (std::size_t corner = 0; corner < x.corners.size(); ++corner)
    arguments.push_back(std::format("{},{}", coordinate(x, corner), coordinate(y, corner)));
  return std::format("inside({})", joinWith(", ", arguments));
}

std::string combine(const std::string& base, Combine how, const std::string& part) {
  if (how == Combine::subtract) {
    return std::format("{} unless {}", base.empty() ? "true" : asOperand(base, "unless"),
                       asOperand(part, ""));
  }
  if (how == Combine::replace || base.empty()) return part;
  const std::string_view joint = how == Combine::add ? "or" : "and";
  return std::format("{} {} {}", asOperand(base, joint), joint, asOperand(part, joint));
}

}  // namespace warplens::model
