#include "app/io/text/pieces.hpp"

#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_primitive.h>

#include "app/io/basics/dates.hpp"
#include "app/io/stream.hpp"

namespace warplens::io {
namespace {

/// Sets the piece's numbers, or gives the first cell that `parse` does not take.
template <class Builder, class Parse>
std::optional<std::string_view> convertPlain(std::span<const std::string_view> cells,
                                             const Notation& notation, Builder builder, const Parse& parse,
                                             Piece& piece) {
  orThrow(builder.Reserve(std::ssize(cells)));
  for (const std::string_view untrimmed : cells) {
    // The user may have named a number as the sign of a missing one.
    auto value = notation.missing ? std::nullopt : parse(untrimmed);
    if (!value) {
      const std::string_view cell = trimmedField(untrimmed);
      if (notation.isMissingAmongValues(cell)) {
        piece.hasBlank = piece.hasBlank || cell.empty();
        builder.UnsafeAppendNull();
        continue;
      }
      value = parse(cell);
      if (!value) return cell;
    }
    builder.UnsafeAppend(*value);
  }
  piece.numbers = orThrow(builder.Finish());
  return std::nullopt;
}

/// Takes only ISO 8601 with a time of day and no offset, which no other cell of the column can give another
/// meaning.
std::optional<std::int64_t> parsePlainTime(std::string_view cell, bool inUtc) {
  constexpr std::string_view shortest = "2024-01-15 10:30";
  if (cell.size() < shortest.size() || cell[shortest.find('-')] != '-' || cell[shortest.find(':')] != ':' ||
      !isDigit(cell.front()) || cell.ends_with('Z') != inUtc)
    return std::nullopt;
  const auto isOfSeconds = [](char letter) { return isDigit(letter) || letter == ':' || letter == '.'; };
  if (!std::ranges::all_of(cell.substr(shortest.size(), cell.size() - shortest.size() - (inUtc ? 1 : 0)),
                           isOfSeconds))
    return std::nullopt;
  return parseMicroseconds(cell, DateOrder::yearFirst);
}

std::string_view findWitness(std::span<const std::string_view> cells, const Notation& notation) {
  constexpr int mostTried = 1000;
  std::string_view witness;
  for (int tried = 0; const std::string_view untrimmed : cells) {
    const std::string_view cell = trimmedField(untrimmed);
    if (cell.find('.') == std::string_view::npos || notation.isMissingAmongValues(cell)) continue;
    witness = cell;
    if (++tried == mostTried || !parseNumber<double>(cell, ',')) break;
  }
  return witness;
}

}  // namespace

Piece Piece::convert(std::span<const std::string_view> cells, const Notation& notation) {
  Piece piece;
  const auto whole = [](std::string_view cell) { return parsePlain<std::int64_t>(cell); };
  const auto real = [](std::string_view cell) { return parsePlain<double>(cell); };
  const std::optional<std::string_view> misfit =
      convertPlain(cells, notation, arrow::Int64Builder(), whole, piece);
  // Digits that are no int64 may be a code or a long id, which only the whole column can tell.
  if (!misfit || isDigits(*misfit)) return piece;
  if (!convertPlain(cells, notation, arrow::DoubleBuilder(), real, piece)) {
    piece.witness = findWitness(cells, notation);
    return piece;
  }
  const bool inUtc = misfit->ends_with('Z');
  const auto type = arrow::timestamp(arrow::TimeUnit::MICRO, inUtc ? "UTC" : "");
  convertPlain(
      cells, notation, arrow::TimestampBuilder(type, arrow::default_memory_pool()),
      [inUtc](std::string_view cell) { return parsePlainTime(cell, inUtc); }, piece);
  return piece;
}

bool Piece::hasValue() const {
  return numbers && numbers->null_count() < numbers->length();
}

bool startsWithWord(std::span<const std::string_view> cells, const Notation& notation) {
  const auto first = std::ranges::find_if(
      cells, [&](std::string_view cell) { return !notation.isMissingAmongValues(trimmedField(cell)); });
  if (first == cells.end()) return true;
  const std::string_view cell = trimmedField(*first);
  return !isNumber(splitUnit(cell).number) && (cell.find(':') == std::string_view::npos || !isTime(cell));
}

std::shared_ptr<arrow::Array> stringArrayOf(std::span<const std::string_view> cells) {
  Index bytes = 0;
  for (const std::string_view cell : cells) bytes += std::ssize(cell);
  arrow::LargeStringBuilder builder;
  orThrow(builder.Reserve(std::ssize(cells)));
  orThrow(builder.ReserveData(bytes));
  for (const std::string_view cell : cells) builder.UnsafeAppend(cell);
  return orThrow(builder.Finish());
}

}  // namespace warplens::io
