#include "app/analyses/charts/chart_axis.hpp"

#include <format>

#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/describe.hpp"
#include "app/model/conditions.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/rows/across.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/order.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

constexpr Index mostPlaces = 5000;

struct ChartKey {
  Column column;
  std::string subject;
  /// The width is 0 unless numbers have been put in bins.
  double binWidth = 0;
  /// The keys beyond this are so far out that they would squeeze the others in a picture.
  std::optional<Interval> bulk;
};

std::string_view periodFor(double seconds, ColumnKind kind, Index most) {
  constexpr double day = secondsPerDay;
  for (const auto& [name, length] : {std::pair{"minute", 60.0},
                                     {"hour", 3600.0},
                                     {"day", day},
                                     {"week", 7 * day},
                                     {"month", 30.5 * day},
                                     {"quarter", 91 * day}}) {
    if (seconds / length <= static_cast<double>(most) && length >= secondsPerUnit(kind)) return name;
  }
  return "year";
}

/// Gives the lower edge of each value's bin. A value just under an edge stays under it, as in the condition
/// of that bin.
std::string lowerEdgeOf(const std::string& subject, double width) {
  const std::string edge = binExpression(subject, width);
  return std::format("if({} < {}, {}, {})", subject, edge,
                     binExpression(std::format("({} - {})", subject, width / 2), width), edge);
}

ChartKey keyInBins(const Executor& executor, const Table& table, const AxisRequest& request) {
  ChartKey key{evaluateKey(executor, table, request.key, request.parameter), request.key.text};
  const Column raw = key.column;
  const Summary summary = summarize(executor, raw.values);
  if (summary.finite == 0 || raw.kind == ColumnKind::text || raw.kind == ColumnKind::boolean) return key;
  const std::optional<Interval> bulk = rangeWithoutFarValues(executor, raw);
  const Interval range = bulk.value_or(Interval{summary.min, summary.max});
  const bool isColumn = expression::parse({key.subject}).kind == expression::Node::Kind::name;

  if (holdsTimes(raw.kind) && isColumn) {
    const std::string_view period =
        periodFor(range.width() * secondsPerUnit(raw.kind), raw.kind, request.bins);
    key.subject = std::format("truncate({}, \"{}\")", key.subject, period);
    const std::string name =
        plainName(raw.name).ends_with(period) ? raw.name : std::format("{} {}", raw.name, period);
    key.column = evaluateKey(executor, table, {key.subject, name}, request.parameter);
  } else if (raw.kind == ColumnKind::number &&
             (!summary.whole || (request.isScale && range.width() > 2 * static_cast<double>(request.bins)))) {
    key.binWidth = roundBinWidth(range, request.bins);
    if (!isColumn) key.subject = '(' + key.subject + ')';
    key.column =
        evaluateKey(executor, table, {lowerEdgeOf(key.subject, key.binWidth), raw.name}, request.parameter);
    if (bulk) key.bulk = {std::nextafter(bulk->low - key.binWidth, infinity), bulk->high};
  }
  if (holdsTimes(raw.kind)) key.bulk = rangeWithoutFarValues(executor, key.column);
  return key;
}

/// Gives the own groups whose keys are in the range, in the order of their keys.
Buffer<Index> groupsInRange(const Executor& executor, const Column& keys, Interval range, bool keepsMissing) {
  const Table plain{{{"key", keys.values}}};
  const std::string condition =
      std::format("{} <= key <= {} or (ismissing(key) and {})", range.low, range.high, keepsMissing);
  return positionsOfOnes(executor, selectRows(executor, plain, {condition}).flags);
}

PlaceSide sideOfBulk(double key, Interval bulk) {
  if (key < bulk.low) return PlaceSide::below;
  return key > bulk.high ? PlaceSide::above : PlaceSide::within;
}

/// A key that is cut to its month, quarter or year is named for the period, and not for its first day.
std::string labelOfPeriod(const std::string& subject, const std::string& start) {
  const auto isCutTo = [&](std::string_view period) {
    return subject.starts_with("truncate(") && subject.ends_with(std::format("\"{}\")", period));
  };
  const std::size_t month = start.find('-', 1) + 1;
  if (isCutTo("month")) return start.substr(0, month + 2);
  if (isCutTo("quarter"))
    return std::format("{} Q{}", start.substr(0, month - 1), (std::stoi(start.substr(month, 2)) + 2) / 3);
  return isCutTo("year") ? start.substr(0, month - 1) : start;
}

model::ChartAxis::Place placeOf(const Column& keys, Index row, const ChartKey& key) {
  const double binWidth = key.binWidth;
  const double position = keys.values.view().value(row);
  if (std::isnan(position))
    return {.label = keys.holdsClusters ? "No cluster" : "Missing", .position = position};
  const std::string cell = formatCell(keys, row);
  model::ChartAxis::Place place{.label = describeColumn(keys).nameOfValue(position),
                                .literal = model::literalOf(keys.kind, cell),
                                .position = position};
  if (place.label.empty()) place.label = holdsTimes(keys.kind) ? labelOfPeriod(key.subject, cell) : cell;
  if (binWidth > 0) {
    const double end = roundToPrecision(position + binWidth, binWidth / 1000);
    place.end = std::format("{}", end);
    place.label = std::format("{} to {}", formatNumber(position, 15), formatNumber(end, 15));
    place.position += binWidth / 2;
  }
  if (keys.holdsClusters || (keys.dictionary && std::ssize(*keys.dictionary) <= mostCategories))
    place.color = static_cast<int>(position);
  return place;
}

/// Takes some of this rank's own groups, and gives those of all ranks.
std::vector<Index> groupsOfAllRanks(const Executor& executor, const Grouping& grouping,
                                    const Buffer<Index>& own) {
  std::vector<Index> groups = executor.download(own);
  for (Index& group : groups) group += grouping.homes.own().begin;
  return executor.shards().concatenated(std::move(groups));
}

/// Gives the best `count` of all ranks' candidates, the best first. They are among the best of each rank.
std::vector<Index> bestGroups(const Executor& executor, const Grouping& grouping,
                              const Buffer<Index>& candidates, const Measure& ranking, bool highestFirst,
                              Index count) {
  const auto bestOf = [&](const Array& scores) {
    return sortedRows(executor.alone(), scores, highestFirst).first(std::min(count, scores.size()));
  };
  const Array scores =
      gather(executor, aggregate(executor, grouping, {ranking}).columns.front().values, candidates);
  const Buffer<Index> own = bestOf(scores);
  const std::vector<Index> finalists =
      groupsOfAllRanks(executor, grouping, gather(executor, candidates, own));
  std::vector<Index> best = executor.download(bestOf(replicate(executor, gather(executor, scores, own))));
  for (Index& group : best) group = finalists[group];
  return best;
}

Array placesOfRows(const Executor& executor, const Grouping& grouping, const std::vector<Index>& chosen) {
  if (grouping.homes.isAlone() && std::ssize(chosen) == grouping.count && std::ranges::is_sorted(chosen))
    return grouping.ids;
  const Range own = grouping.homes.own();
  std::vector<Index> groups;
  std::vector<Index> places;
  for (Index place = 0; place < std::ssize(chosen); ++place) {
    if (!own.contains(chosen[place])) continue;
    groups.push_back(chosen[place] - own.begin);
    places.push_back(place);
  }
  // Every row gets one of these numbers, so they are narrow unless far keys make too many places.
  const Array numbers = std::ssize(chosen) <= std::numeric_limits<std::int16_t>::max()
                            ? Array(executor.upload(std::vector<std::int16_t>(places.begin(), places.end())))
                            : Array(executor.upload(places));
  const Table ofGroups = scatter(executor, {{{"place", numbers}}}, executor.upload(groups), own.size());
  return spreadToRows(executor, grouping, ofGroups.columns.front().values);
}

const char* superlativeOf(PlaceOrder order, const Measure& ranking) {
  if (order == PlaceOrder::lowest) return "lowest";
  return ranking.statistic == Statistic::rows ? "commonest" : "highest";
}

}  // namespace

PlacedRows placeRows(const Executor& executor, const Table& table, const AxisRequest& request) {
  constexpr Index fewNumbers = 60;
  const ChartKey key = keyInBins(executor, table, request);
  const Grouping grouping = groupRows(executor, {{key.column}}, table.rows());
  const Column& keys = grouping.keys.columns.front();
  const bool isRegular = key.binWidth > 0 || holdsTimes(keys.kind);
  const bool isScale =
      keys.kind != ColumnKind::text && (isRegular || request.isScale || grouping.homes.total() <= fewNumbers);
  PlaceOrder order = request.order;
  if (order == PlaceOrder::automatic) order = isScale ? PlaceOrder::key : PlaceOrder::highest;

  constexpr Interval finiteKeys{-std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};
  const Buffer<Index> groups = groupsInRange(executor, keys, finiteKeys, request.keepsMissing);
  const Index drawable = executor.shards().sum(groups.size());
  // A far key squeezes only a whole scale in its own order. In a ranking it competes like any other.
  const bool isCut = !isScale || request.cutsScale;
  const bool isWholeScale = !isCut && order == PlaceOrder::key;
  const Index kept = isWholeScale ? drawable : std::min(drawable, isCut ? request.top : mostPlaces);
  if (kept == 0) throw ParameterError(request.parameter, std::format("\"{}\" has no value", keys.name));
  const bool spansBulk = isWholeScale && key.bulk.has_value();
  const Interval bulk = spansBulk ? key.bulk.value_or(finiteKeys) : finiteKeys;
  const Index drawn =
      spansBulk ? executor.shards().sum(groupsInRange(executor, keys, bulk, request.keepsMissing).size())
                : kept;
  if (drawn > mostPlaces) {
    throw ParameterError(request.parameter,
                         std::format("this makes {}, and a chart has room for {}; choose a longer period",
                                     formatCount(drawn, "group"), formatCount(mostPlaces)));
  }
  std::vector<Index> chosen =
      kept < drawable || order != PlaceOrder::key
          ? bestGroups(executor, grouping, groups, request.ranking, order != PlaceOrder::lowest, kept)
          : groupsOfAllRanks(executor, grouping, groups);
  if (order == PlaceOrder::key) std::ranges::sort(chosen);

  PlacedRows placed{.axis = {.column = describeColumn(keys),
                             .subject = key.subject,
                             .isAscending = order == PlaceOrder::key && kept == drawable,
                             .isRegular = isRegular},
                    .keys = keys.withValues(gatherAcross(executor, keys.values, executor.upload(chosen))),
                    .places = placesOfRows(executor, grouping, chosen)};
  const Column onHost = fetchRows(executor.alone(), {{placed.keys}}, 0, kept).columns.front();
  for (Index row = 0; row < kept; ++row) {
    placed.axis.places.push_back(placeOf(onHost, row, key));
    placed.sides.push_back(sideOfBulk(onHost.values.view().value(row), bulk));
  }
  if (kept < drawable) {
    placed.remark = std::format("The {} {} of {} values of {}", formatCount(kept),
                                superlativeOf(order, request.ranking), formatCount(drawable), keys.name);
  }
  return placed;
}

}  // namespace warplens::analyses
