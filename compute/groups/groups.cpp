#include "compute/groups/groups.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "compute/groups/rules.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

std::string nameOfCode(const Column& column, Index code) {
  if (column.kind == ColumnKind::number && column.values.type() != ScalarType::uint64)
    return std::to_string(code);
  const Buffer<std::byte> cell = hostBuffer<std::byte>(sizeOf(column.values.type()));
  visitScalar(column.values.type(), [&]<class T>(T) { *cell.as<T>().data() = static_cast<T>(code); });
  return formatCell(column.withValues({column.values.type(), cell, {}, column.values.rescale()}), 0);
}

std::string labelOfCode(const Column& column, Index code) {
  const bool isNamed = column.clusterNames && code >= 0 && code < std::ssize(*column.clusterNames);
  return isNamed ? (*column.clusterNames)[code] : "";
}

}  // namespace

std::vector<Index> countCodes(const Executor& executor, const Array& values, Index lowest, Index codes) {
  return executor.download(countPlaces(executor, values.size(), static_cast<int>(codes),
                                       grouping::PlaceByCode{values.view(), lowest}));
}

bool canGroup(const Executor& executor, const Column& column) {
  const Summary summary = summarize(executor, column.values);
  return column.kind == ColumnKind::text ||
         (summary.whole && summary.storedMax - summary.storedMin < 1 << 20);
}

Groups findGroups(const Executor& executor, const Column& column, Index most) {
  const Summary summary = summarize(executor, column.values);
  const bool listsDictionary = column.kind == ColumnKind::text && std::ssize(*column.dictionary) <= most;
  const bool keepsEmpty = listsDictionary || column.holdsClusters;
  Groups groups{.column = column,
                .others = summary.finite,
                .missing = summary.missing,
                .lowest = keepsEmpty ? 0 : static_cast<Index>(summary.storedMin)};
  if (listsDictionary ? column.dictionary->empty() : summary.finite == 0) return groups;

  const Index codes = listsDictionary ? std::ssize(*column.dictionary)
                                      : static_cast<Index>(summary.storedMax) - groups.lowest + 1;
  const std::vector<Index> counts = countCodes(executor, column.values, groups.lowest, codes);
  std::vector<Index> chosen;
  for (Index code = 0; code < codes; ++code) {
    if (counts[code] > 0 || keepsEmpty) chosen.push_back(code);
  }
  if (std::ssize(chosen) > most) {
    std::ranges::stable_sort(chosen, std::greater{}, [&](Index code) { return counts[code]; });
    chosen.resize(most);
    std::ranges::sort(chosen);
  }

  std::vector<std::int32_t> ofCode(codes, static_cast<std::int32_t>(chosen.size()));
  for (const Index code : chosen) {
    ofCode[code] = static_cast<std::int32_t>(groups.list.size());
    groups.list.push_back(
        {nameOfCode(column, groups.lowest + code), counts[code], labelOfCode(column, groups.lowest + code)});
    groups.others -= counts[code];
  }
  groups.ofCode = executor.upload(ofCode);
  return groups;
}

}  // namespace warplens
