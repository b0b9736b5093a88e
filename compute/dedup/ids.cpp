#include "compute/dedup/ids.hpp"

#include <algorithm>
#include <format>

#include "base/error.hpp"
#include "compute/backend/loops.hpp"
#include "compute/dedup/rules.hpp"
#include "compute/summary/summary.hpp"
#include "compute/text/encode.hpp"

namespace warplens::pairs {
namespace {

/// The column's codes in a dictionary that has all of its own entries.
Array recode(const Executor& executor, const Column& column,
             const std::vector<std::string_view>& dictionary) {
  std::vector<std::int32_t> newCodes;
  auto entry = dictionary.begin();
  for (const std::string_view text : *column.dictionary) {
    entry = std::find(entry, dictionary.end(), text);
    newCodes.push_back(static_cast<std::int32_t>(entry - dictionary.begin()));
  }
  const auto deviceCodes = executor.upload(newCodes);
  const auto recoded = executor.allocate<std::int32_t>(column.values.size());
  forEach(executor, recoded.size(), Recode{column.values.view(), deviceCodes.data(), recoded.data()});
  return Array(recoded, column.values.validBits());
}

IdView viewIds(const Array& ids, Int128 lowest, Int128 highest) {
  if (highest - lowest > std::numeric_limits<std::uint64_t>::max()) {
    throw ParameterError("columns", "the ids of the two columns together do not fit 64 bits");
  }
  return {ids.view(), static_cast<std::uint64_t>(lowest), static_cast<std::uint64_t>(highest - lowest)};
}

}  // namespace

void requireIds(const Executor& executor, const Column& column) {
  if (summarize(executor, column.values).whole) return;
  throw ParameterError(
      "columns",
      std::format("ids are whole numbers or text, but column \"{}\" has other values", column.name));
}

Ids comparableIds(const Executor& executor, const Column& first, const Column& second) {
  const bool sameScale = first.kind == second.kind && first.values.rescale() == second.values.rescale();
  if (sameScale && first.kind != ColumnKind::text) return {first.values, second.values};

  const Column firstText = asText(executor, first);
  const Column secondText = asText(executor, second);
  std::vector<std::string_view> dictionary;
  std::ranges::set_union(*firstText.dictionary, *secondText.dictionary, std::back_inserter(dictionary));
  return {recode(executor, firstText, dictionary), recode(executor, secondText, dictionary)};
}

PairView viewPairs(const Executor& executor, const Ids& ids, bool unordered) {
  const Summary first = summarize(executor, ids.first);
  const Summary second = summarize(executor, ids.second);
  if (!unordered) {
    return {viewIds(ids.first, first.storedMin, first.storedMax),
            viewIds(ids.second, second.storedMin, second.storedMax), false,
            second.storedMin - first.storedMin};
  }
  const Int128 lowest = std::min(first.storedMin, second.storedMin);
  const Int128 highest = std::max(first.storedMax, second.storedMax);
  return {viewIds(ids.first, lowest, highest), viewIds(ids.second, lowest, highest), true};
}

}  // namespace warplens::pairs
