#include "app/io/text/column_types.hpp"

#include <algorithm>
#include <atomic>
#include <format>
#include <ranges>

#include "app/io/basics/dates.hpp"
#include "app/io/tables/arrow_table.hpp"
#include "base/format.hpp"
#include "base/time_zone.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/text/encode.hpp"
#include "compute/text/share_dictionary.hpp"

namespace warplens::io {
namespace {

/// The column as `parse` reads it, or nothing if a cell does not fit. The first misfit stops all threads, so
/// trying a wrong type costs little.
template <class Parse>
std::optional<Array> parseAll(const Executor& executor, const Cells& cells, const Notation& notation,
                              const Parse& parse) {
  using T = std::invoke_result_t<Parse, std::string_view>::value_type;
  const auto values = hostBuffer<T>(cells.size());
  const auto validBits = hostBuffer<std::uint8_t>(divideUp(cells.size(), 8));
  std::atomic<bool> fits = true;
  std::atomic<bool> anyMissing = false;

  const auto convert = [&](Index row) {
    const std::string_view cell = cells[row];
    const bool missing = notation.isMissingAmongValues(cell);
    const std::optional<T> value = missing ? std::numeric_limits<T>::quiet_NaN() : parse(cell);
    if (!value) fits = false;
    if (missing && !anyMissing) anyMissing = true;
    values.data()[row] = value.value_or(T{});
    return !missing;
  };
  cpu::forChunks(executor, validBits.size(), cpu::chunkSize / 8, [&](Index begin, Index end) {
    for (Index byte = begin; byte < end && fits; ++byte) {
      validBits.data()[byte] = packValidByte(byte, cells.size(), convert);
    }
  });
  if (!executor.shards().all(fits)) return std::nullopt;
  return Array(values, std::is_integral_v<T> && anyMissing ? validBits : Buffer<std::uint8_t>());
}

bool isNumberOrTime(std::string_view cell, const Notation& notation) {
  return parseNumber<double>(splitUnit(cell).number, notation.decimal) || isTime(cell);
}

/// Gives an empty text for a missing value.
std::string_view textOf(const Cells& cells, Index row, const Notation& notation, bool keepsSpaces = false) {
  const std::string_view cell = cells[row];
  if (notation.ignoresQuoting) return notation.isMissing(cell) ? std::string_view() : cell;
  // What the user has named as missing is so, in quotes or not.
  if (notation.isMissing(cell) && (notation.missing || !cells.isQuoted(row))) return {};
  return unguardFormula(keepsSpaces ? cells.untrimmed(row) : cell);
}

/// Its dictionary is that of this rank.
Column encodeOwnCells(const Executor& executor, const Cells& cells, const Notation& notation,
                      bool keepsSpaces) {
  if (const Column* column = cells.asColumn()) {
    const Dictionary& entries = *column->dictionary;
    const auto standsAsItIs = [&](std::string_view cell) {
      return trimmedField(cell) == cell && !notation.isMissing(cell) && unguardFormula(cell) == cell;
    };
    std::atomic<bool> allStand = true;
    cpu::forChunks(executor, entries.size(), cpu::chunkSize, [&](Index begin, Index end) {
      if (!std::all_of(entries.begin() + begin, entries.begin() + end, standsAsItIs)) allStand = false;
    });
    if (allStand) return *column;
  }
  return encodeText(executor.alone(), cells.size(),
                    [&](Index row) { return textOf(cells, row, notation, keepsSpaces); });
}

Column encodeCells(const Executor& executor, const Cells& cells, const Notation& notation, bool keepsSpaces) {
  return shareDictionary(executor, encodeOwnCells(executor, cells, notation, keepsSpaces));
}

bool hasText(const Cells& cells, const Notation& notation) {
  return cells.shards().any(std::ranges::any_of(std::views::iota(Index{0}, cells.size()), [&](Index row) {
    return !textOf(cells, row, notation).empty();
  }));
}

/// Keeps the offset of times that all have the same, so that their hours are those that the file shows.
ParsedColumn withTimeZone(Column times, const Cells& cells, const Notation& notation, DateOrder order) {
  const auto zoned = cells.find([order](std::string_view cell) { return hasTimeZone(cell, order); });
  if (!zoned) return {std::move(times)};
  const Index offset = utcOffsetOf(*zoned);
  const bool differ = cells
                          .find([&](std::string_view cell) {
                            return !notation.isMissingAmongValues(cell) && utcOffsetOf(cell) != offset;
                          })
                          .has_value();
  times.timeZone = differ || offset == 0 ? "UTC" : formatUtcOffset(offset);
  if (!differ) return {std::move(times)};
  return {std::move(times), Note{"has several offsets from UTC, so its times and hours are shown in UTC"}};
}

/// It is what the top of a column of text has, down to its first word at least.
struct CellMix {
  Index values = 0;
  Index words = 0;
  std::string firstWord;
  /// It has a code such as 007, and so is rightly text.
  bool hasCode = false;

  static CellMix of(const Cells& cells, const Notation& notation) {
    return cells.scan(CellMix(), [&](CellMix& mix, Index row, std::string_view cell) {
      constexpr Index sampleSize = 1000;
      if (!notation.isMissingAmongValues(cell)) mix.add(cell, notation);
      return !mix.hasCode && (row + 1 < sampleSize || mix.words == 0);
    });
  }

  void add(std::string_view cell, const Notation& notation) {
    if (isNumberOrTime(cell, notation)) {
      ++values;
    } else if (isDigits(cell)) {
      hasCode = true;
    } else if (++words == 1) {
      firstWord = cell;
    }
  }

  auto members() { return std::tie(values, words, firstWord, hasCode); }
};

/// Tries one column as each kind of value in turn.
class ColumnParser {
 public:
  ColumnParser(const Executor& executor, const Cells& cells, const Notation& notation)
      : executor_(&executor), cells_(&cells), notation_(&notation) {}

  [[nodiscard]] ParsedColumn parseQuoted() const {
    const auto first = cells_->find([&](std::string_view cell) { return hasValue(cell); });
    if (auto times = first ? asTimesInSomeOrder() : std::nullopt) return *times;
    Column text = encodeCells(*executor_, *cells_, *notation_, true);
    if (!first || (!isNumber(splitUnit(*first).number) && !parseAnyTruth(*first))) return {std::move(text)};
    if (parse().column.kind == ColumnKind::text) return {std::move(text)};
    return {
        std::move(text),
        Note{"is text, because the file quotes it as text; to read its values, ignore the quotes", "quotes"}};
  }

  [[nodiscard]] ParsedColumn parse() const {
    if (!cells_->find([&](std::string_view cell) { return hasValue(cell); })) {
      if (hasText(*cells_, *notation_)) return asText();
      return {{.values =
                   as([](std::string_view /*cell*/) { return std::optional<double>(); }).value_or(Array())}};
    }
    if (auto values = asNumbers(std::identity{})) return {{.values = *values}};
    if (auto values = asTruths()) return {{.values = *values, .kind = ColumnKind::boolean}};
    if (auto times = asTimesInSomeOrder()) return *times;
    const auto notZero = cells_->find([&](std::string_view cell) { return hasValue(cell) && cell != "0"; });
    if (auto quantities = asQuantities(splitUnit(notZero.value_or("")).unit)) return *quantities;
    return asTextWithReason();
  }

 private:
  [[nodiscard]] bool hasValue(std::string_view cell) const { return !notation_->isMissingAmongValues(cell); }

  template <class Parse>
  [[nodiscard]] std::optional<Array> as(const Parse& parse) const {
    return parseAll(*executor_, *cells_, *notation_, parse);
  }

  [[nodiscard]] ParsedColumn asText(std::optional<Note> note = {}) const {
    return {keepAsText(*executor_, *cells_, *notation_), std::move(note)};
  }

  /// "N" or "F" alone is more likely north or female, so such spellings must both occur.
  [[nodiscard]] std::optional<Array> asTruths() const {
    for (const auto& spelling : truthSpellings) {
      auto values = as([&](std::string_view cell) { return parseTruth(cell, spelling); });
      const auto occurs = [&](std::string_view word) {
        return cells_->find([&](std::string_view cell) { return isOneOf(cell, {word}); }).has_value();
      };
      if (values && (spelling == truthSpellings[0] || std::ranges::all_of(spelling, occurs))) return values;
    }
    return std::nullopt;
  }

  /// `numberIn` gives the part of a cell that is its number.
  template <class NumberIn>
  [[nodiscard]] std::optional<Array> asNumbers(const NumberIn& numberIn) const {
    const auto asType = [&]<class T>(T) {
      return as([&](std::string_view cell) { return parseNumber<T>(numberIn(cell), notation_->decimal); });
    };
    if (auto values = asType(std::int64_t{})) return values;
    if (auto values = asType(std::uint64_t{})) return values;
    // Whole numbers that have not fitted by now are ids, and a float would drop their last digits.
    const auto isNotWhole = [&](std::string_view cell) {
      return hasValue(cell) && !isDigits(numberIn(cell));
    };
    return cells_->find(isNotWhole) ? asType(double{}) : std::nullopt;
  }

  [[nodiscard]] std::optional<ParsedColumn> asQuantities(std::string_view unit) const {
    if (unit.empty()) return std::nullopt;
    const auto values = asNumbers([unit](std::string_view cell) {
      const Quantity quantity = splitUnit(cell);
      return quantity.unit == unit || cell == "0" ? quantity.number : "";
    });
    if (!values) return std::nullopt;
    return ParsedColumn{
        {.values = *values},
        Note{
            std::format(
                "was read as numbers, without their \"{}\"; give it the type text to keep it as it is", unit),
            "types"}};
  }

  [[nodiscard]] std::optional<ParsedColumn> asTimes(DateOrder order) const {
    if (auto days = as([order](std::string_view cell) { return parseDate(cell, order); })) {
      return ParsedColumn{{.values = *days, .kind = ColumnKind::date}};
    }
    for (const auto unit : {arrow::TimeUnit::MICRO, arrow::TimeUnit::NANO}) {
      const auto parse = unit == arrow::TimeUnit::MICRO ? parseMicroseconds : parseNanoseconds;
      const auto ticks = as([=](std::string_view cell) { return parse(cell, order); });
      if (ticks) return withTimeZone(timestampColumn(*ticks, unit, ""), *cells_, *notation_, order);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<ParsedColumn> asTimesInSomeOrder() const {
    auto times = asTimes(notation_->dateOrder.value_or(DateOrder::dayFirst));
    if (notation_->dateOrder) return times;

    if (!times) {
      times = asTimes(DateOrder::monthFirst);
    } else if (const auto doubt = cells_->find(readsEitherWay); doubt && asTimes(DateOrder::monthFirst)) {
      return asText(
          Note{std::format("is text, because \"{}\" may have the day or the month first; say which", *doubt),
               "date-order"});
    }
    if (!times) return std::nullopt;
    const auto doubt = cells_->find(mayStartWithShortYear);
    if (!doubt || !asTimes(DateOrder::yearFirst)) return times;
    return ParsedColumn{
        times->column,
        Note{std::format("was read with the year last; say so if it is first in \"{}\"", *doubt),
             "date-order"}};
  }

  /// If nearly all of the column is numbers or times, names the first cell that is not.
  [[nodiscard]] ParsedColumn asTextWithReason() const {
    const auto [values, words, firstWord, hasCode] = CellMix::of(*cells_, *notation_);
    if (hasCode) return asText();
    if (words == 0 && cells_->find(isTime))
      return asText(Note{"is text, because its cells are not all dates in one order", "date-order"});
    ParsedColumn parsed = asText();
    if (words > 0 && values >= (words == 1 ? 2 : 4 * words)) parsed.stray = firstWord;
    return parsed;
  }

  const Executor* executor_;
  const Cells* cells_;
  const Notation* notation_;
};

}  // namespace

Column keepAsText(const Executor& executor, const Cells& cells, const Notation& notation) {
  return encodeCells(executor, cells, notation, false);
}

std::optional<Note> pointOutNaAmongCodes(const Column& parsed, const Cells& cells, const Notation& notation) {
  if (parsed.kind != ColumnKind::text || notation.missing) return std::nullopt;
  // A file that has a quoted "NA" too tells the code from the missing value itself.
  const auto isOtherCode = [](std::string_view text) {
    constexpr std::size_t longestCode = 5;
    return text != "NA" && text.size() <= longestCode &&
           std::ranges::all_of(text, [](char letter) { return letter >= 'A' && letter <= 'Z'; });
  };
  const Dictionary& texts = *parsed.dictionary;
  if (!std::ranges::all_of(texts, isOtherCode)) return std::nullopt;
  const auto alike = std::ranges::find_if(texts, [](std::string_view text) { return text.size() == 2; });
  if (alike == texts.end() || !cells.shards().any(parsed.values.hasValidBits()) ||
      !cells.find([](std::string_view cell) { return cell == "NA"; }))
    return std::nullopt;
  return Note{
      std::format("has NA among codes such as {}, and it was read as missing; to keep it, name another "
                  "word for missing values, such as N/A",
                  *alike),
      "missing"};
}

bool isAllQuoted(const Executor& executor, const Cells& cells, const Notation& notation) {
  std::atomic<bool> anyBare = false;
  std::atomic<bool> anyQuoted = false;
  cpu::forChunks(executor, cells.size(), cpu::chunkSize, [&](Index begin, Index end) {
    const auto rows = std::views::iota(begin, end);
    const auto isBare = [&](Index row) { return !cells.isQuoted(row) && !notation.isMissing(cells[row]); };
    const auto isQuoted = [&](Index row) { return cells.isQuoted(row) && !cells.untrimmed(row).empty(); };
    if (anyBare || std::ranges::any_of(rows, isBare)) {
      anyBare = true;
    } else if (std::ranges::any_of(rows, isQuoted)) {
      anyQuoted = true;
    }
  });
  return executor.shards().any(anyQuoted) && !executor.shards().any(anyBare);
}

ParsedColumn parseQuotedColumn(const Executor& executor, const Cells& cells, const Notation& notation) {
  return ColumnParser(executor, cells, notation).parseQuoted();
}

ParsedColumn parseColumn(const Executor& executor, const Cells& cells, const Notation& notation) {
  return ColumnParser(executor, cells, notation).parse();
}

ParsedColumn parseWithoutStrays(const Executor& executor, const Cells& cells, Notation notation) {
  std::mutex mutex;
  std::set<std::string_view> strays;
  Index count = 0;
  cpu::forChunks(executor, cells.size(), cpu::chunkSize, [&](Index begin, Index end) {
    for (Index row = begin; row < end; ++row) {
      const std::string_view cell = cells[row];
      if (notation.isMissingAmongValues(cell) || isDigits(cell) || isNumberOrTime(cell, notation)) continue;
      const std::scoped_lock lock(mutex);
      strays.insert(cell);
      ++count;
    }
  });
  count = executor.shards().sum(count);
  std::vector<std::string> least;
  if (!strays.empty()) least.emplace_back(*strays.begin());
  least = executor.shards().concatenated(std::move(least));
  notation.strays = std::move(strays);
  ParsedColumn parsed = parseColumn(executor, cells, notation);
  if (parsed.column.kind != ColumnKind::text && count > 0) {
    parsed.note = {std::format("had {} with a word such as \"{}\", now missing", formatCount(count, "cell"),
                               std::ranges::min(least))};
  }
  return parsed;
}

}  // namespace warplens::io
