// Finds the type that holds the values of several columns.
#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "compute/join/convert.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::joining {
namespace {

struct WholeRange {
  Int128 least = 0;
  Int128 most = 0;

  /// That of a float has the integers with no gaps between them.
  static WholeRange of(ScalarType type) {
    return visitScalar(type, []<class T>(T) -> WholeRange {
      using Limits = std::numeric_limits<T>;
      if constexpr (std::is_integral_v<T>) return {Limits::min(), Limits::max()};
      return {-(Int128{1} << Limits::digits), Int128{1} << Limits::digits};
    });
  }

  void add(WholeRange other) { *this = {std::min(least, other.least), std::max(most, other.most)}; }
  [[nodiscard]] bool fits(ScalarType type) const { return of(type).least <= least && most <= of(type).most; }
};

ScalarType commonNumberType(const Executor& executor, const std::vector<Column>& columns) {
  using enum ScalarType;
  WholeRange ofTypes;
  WholeRange ofValues;
  bool hasFloats = false;
  for (const Column& column : columns) {
    const Summary summary = summarize(executor, column.values);
    hasFloats = hasFloats || isFloat(column.values.type());
    ofTypes.add(WholeRange::of(column.values.type()));
    ofValues.add({summary.storedMin, summary.storedMax});
  }
  if (hasFloats) return ofTypes.fits(float32) ? float32 : float64;
  for (const ScalarType type : {uint8, int8, uint16, int16, uint32, int32, uint64, int64}) {
    if (ofTypes.fits(type)) return type;
  }
  if (ofValues.fits(int64)) return int64;
  return ofValues.fits(uint64) ? uint64 : float64;
}

/// It is the finest tick among the columns, or a coarser one if their times would not fit 64 bits.
Rescale commonTick(const Executor& executor, const std::vector<Column>& columns) {
  constexpr std::array slopes{1e-9, 1e-6, 1e-3};
  Index finest = std::numeric_limits<Index>::max();
  WholeRange instants;
  for (const Column& column : columns) {
    const Summary summary = summarize(executor, column.values);
    const Index tick = nanosecondsPerTick(column);
    finest = std::min(finest, tick);
    instants.add({summary.storedMin * tick, summary.storedMax * tick});
  }
  for (const double slope : slopes) {
    const Index tick = std::llround(1e9 * slope);
    if (tick >= finest && WholeRange{instants.least / tick, instants.most / tick}.fits(ScalarType::int64))
      return {.slope = slope};
  }
  return {};
}

std::string commonZone(const std::vector<Column>& columns) {
  std::string zone;
  for (const Column& column : columns) {
    if (!column.timeZone.empty()) zone = zone.empty() || zone == column.timeZone ? column.timeZone : "UTC";
  }
  return zone;
}

std::shared_ptr<const Dictionary> mergeDictionaries(std::span<const Column> columns) {
  if (columns.size() == 1) return columns.front().dictionary;
  auto first = mergeDictionaries(columns.first(columns.size() / 2));
  const auto second = mergeDictionaries(columns.subspan(columns.size() / 2));
  if (first == second || std::ranges::includes(*first, *second)) return first;
  auto merged = std::make_shared<Dictionary>();
  std::ranges::set_union(*first, *second, std::back_inserter(*merged));
  if (std::ssize(*merged) > std::numeric_limits<std::int32_t>::max())
    throw Error("a column has too many distinct texts");
  return merged;
}

}  // namespace

Column commonColumn(const Executor& executor, const std::vector<Column>& columns) {
  const Column& first = columns.front();
  const auto all = [&](const auto& test) { return std::ranges::all_of(columns, test); };
  const auto agreeOn = [&](auto member) {
    return all([&](const Column& column) { return column.*member == first.*member; });
  };
  Column common{.name = first.name};
  if (all([](const Column& column) {
        return column.kind == ColumnKind::number || column.kind == ColumnKind::boolean;
      })) {
    common.values = {commonNumberType(executor, columns), {}};
    if (agreeOn(&Column::kind)) common.kind = first.kind;
    if (agreeOn(&Column::calendarPart)) common.calendarPart = first.calendarPart;
    common.holdsClusters = first.holdsClusters && agreeOn(&Column::holdsClusters);
    if (agreeOn(&Column::clusterNames)) common.clusterNames = first.clusterNames;
  } else if (first.kind == ColumnKind::date && agreeOn(&Column::kind)) {
    common = first.withValues({ScalarType::int32, {}});
  } else if (all([](const Column& column) { return holdsTimes(column.kind); })) {
    common.values = {ScalarType::int64, {}, {}, commonTick(executor, columns)};
    common.kind = ColumnKind::timestamp;
    common.timeZone = commonZone(columns);
  } else {
    common.values = {ScalarType::int32, {}};
    common.kind = ColumnKind::text;
    if (agreeOn(&Column::kind)) common.dictionary = mergeDictionaries(columns);
  }
  return common;
}

}  // namespace warplens::joining
