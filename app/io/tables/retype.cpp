#include <atomic>
#include <format>

#include "app/io/basics/dates.hpp"
#include "app/io/tables/arrow_table.hpp"
#include "app/io/tables/columns.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/core/atomic.hpp"
#include "compute/text/encode.hpp"

namespace warplens::io {
namespace {

/// A long double holds every 64-bit integer and every double exactly.
using Exact = long double;

std::optional<Exact> numberIn(std::string_view cell, char decimal) {
  if (const auto truth = parseAnyTruth(cell)) return *truth;
  std::string number = splitUnit(cell).number;
  // Since a number is asked for, 007 is one.
  const std::size_t first = number.starts_with('-') ? 1 : 0;
  while (number.size() > first + 1 && number[first] == '0' && isDigit(number[first + 1]))
    number.erase(first, 1);
  if (const auto whole = parseNumber<std::int64_t>(number, decimal)) return *whole;
  if (const auto whole = parseNumber<std::uint64_t>(number, decimal)) return *whole;
  return parseNumber<double>(number, decimal);
}

template <class T>
std::optional<T> narrowed(std::optional<Exact> number, Exact max = std::numeric_limits<T>::max()) {
  if (!number) return std::nullopt;
  const bool inRange = *number >= std::numeric_limits<T>::lowest() && *number <= max;
  const bool fits =
      std::is_integral_v<T> ? inRange && *number == std::trunc(*number) : inRange || std::isinf(*number);
  return fits ? std::optional(static_cast<T>(*number)) : std::nullopt;
}

/// Converts one column on the host, which holds numbers or text.
struct Retyper {
  Reading& reading;
  const Column& from;
  const Notation& notation;
  std::string type;

  [[nodiscard]] std::string_view textAt(Index row) const {
    return trimmed((*from.dictionary)[from.values.view().stored<Index>(row)]);
  }

  [[nodiscard]] std::optional<Exact> numberAt(Index row) const {
    if (from.kind == ColumnKind::text) return numberIn(textAt(row), notation.decimal);
    const ArrayView values = from.values.view();
    return values.stored<Exact>(row);
  }

  template <class Convert>
  [[nodiscard]] Array convertAll(const Convert& convert) const {
    using T = std::invoke_result_t<Convert, Index>::value_type;
    const ArrayView stored = from.values.view();
    const auto values = hostBuffer<T>(stored.size);
    const auto validBits = hostBuffer<std::uint8_t>(divideUp(stored.size, 8));
    Index firstMisfit = stored.size;
    std::atomic<Index> misfits = 0;
    std::atomic<bool> anyGap = false;
    const auto take = [&](Index row) {
      const bool missing = stored.isMissing(row) ||
                           (from.kind == ColumnKind::text && notation.isMissingAmongValues(textAt(row)));
      const std::optional<T> value = missing ? std::nullopt : convert(row);
      values.data()[row] = value.value_or(std::numeric_limits<T>::quiet_NaN());
      if (!value && !anyGap) anyGap = true;
      if (value || missing) return !missing;
      lowerTo(firstMisfit, row);
      ++misfits;
      return false;
    };
    cpu::forChunks(reading.executor, validBits.size(), cpu::chunkSize / 8, [&](Index begin, Index end) {
      for (Index byte = begin; byte < end; ++byte)
        validBits.data()[byte] = packValidByte(byte, stored.size, take);
    });
    if (const Index all = reading.executor.shards().sum(misfits); all > 0) tellOfMisfits(firstMisfit, all);
    return Array(values, std::is_integral_v<T> && anyGap ? validBits : Buffer<std::uint8_t>());
  }

  /// `first` is this rank's first misfit, or the number of its rows.
  [[nodiscard]] std::string describeFirstMisfit(Index first) const {
    const Shards& shards = reading.executor.shards();
    const Index row = shards.partitionOf(from.values.size()).own().begin + first;
    std::vector<std::string> own;
    if (first < from.values.size())
      own = {std::format("row {} has \"{}\"", formatCount(row + 1), formatCell(from, first))};
    return shards.concatenated(std::move(own)).front();
  }

  void tellOfMisfits(Index first, Index count) const {
    reading.heed({"strays-missing"});
    const std::string example = describeFirstMisfit(first);
    if (!reading.options.straysMissing) {
      throw ParameterError("strays-missing",
                           std::format("column \"{}\" cannot be {}, because {}; choose another type, or read "
                                       "what does not fit as missing",
                                       from.name, type, example));
    }
    reading.notes.push_back({std::format("in column \"{}\", {} did not fit {} and became missing: {}",
                                         from.name, formatCount(count, "value"), type, example),
                             "types"});
  }

  [[nodiscard]] DateOrder dateOrder() const {
    if (notation.dateOrder) return *notation.dateOrder;
    for (const std::string_view cell : *from.dictionary) {
      const bool dayFirst = parseMicroseconds(cell, DateOrder::dayFirst).has_value();
      if (dayFirst != parseMicroseconds(cell, DateOrder::monthFirst).has_value())
        return dayFirst ? DateOrder::dayFirst : DateOrder::monthFirst;
    }
    const auto doubt = std::ranges::find_if(*from.dictionary, readsEitherWay);
    if (doubt == from.dictionary->end()) return DateOrder::dayFirst;
    reading.heed({"date-order"});
    throw ParameterError("date-order", std::format("in column \"{}\", \"{}\" may have the day or the month "
                                                   "first; say which",
                                                   from.name, *doubt));
  }

  [[nodiscard]] Column convert() const {
    if (const auto scalar = scalarTypeNamed(type)) {
      return {.values = visitScalar(*scalar, [&]<class T>(T) {
                return convertAll([&](Index row) { return narrowed<T>(numberAt(row)); });
              })};
    }
    if (type == "bool") {
      return {.values = convertAll([&](Index row) { return narrowed<std::uint8_t>(numberAt(row), 1); }),
              .kind = ColumnKind::boolean};
    }
    const DateOrder order = dateOrder();
    const auto microseconds = [&](Index row) { return parseMicroseconds(textAt(row), order); };
    if (type == "timestamp") return timestampColumn(convertAll(microseconds), arrow::TimeUnit::MICRO, "");
    const auto days = [&](Index row) -> std::optional<std::int32_t> {
      const auto time = microseconds(row);
      if (!time) return std::nullopt;
      // The day is that on the time's own clock.
      const std::chrono::seconds offset(hasTimeZone(textAt(row), order) ? utcOffsetOf(textAt(row)) : 0);
      return static_cast<std::int32_t>(
          std::chrono::floor<std::chrono::days>(std::chrono::microseconds(*time) + offset).count());
    };
    return {.values = convertAll(days), .kind = ColumnKind::date};
  }
};

}  // namespace

Column retyped(Reading& reading, const Column& column, const Notation& notation) {
  const auto wanted = reading.options.types.find(column.name);
  if (wanted == reading.options.types.end() || wanted->second == column.typeName()) return column;
  const std::string& type = wanted->second;

  Column from = column;
  Notation spelling = notation;
  if (column.kind != ColumnKind::text &&
      (holdsTimes(column.kind) || !(scalarTypeNamed(type) || type == "bool"))) {
    from = asText(reading.executor, column);
    from.values = toHost(reading.executor, from.values);
    spelling = {};
  }
  Column converted = type == "text" ? from : Retyper{reading, from, spelling, type}.convert();
  converted.name = column.name;
  return converted;
}

}  // namespace warplens::io
