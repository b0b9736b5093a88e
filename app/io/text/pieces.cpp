#include "app/io/text/pieces.hpp"

#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_primitive.h>

#include "app/io/stream.hpp"

namespace warplens::io {
namespace {

/// Sets the piece's numbers, or gives the first cell that is no such number.
template <class T>
std::optional<std::string_view> convertPlain(std::span<const std::string_view> cells,
                                             const Notation& notation, Piece& piece) {
  typename arrow::CTypeTraits<T>::BuilderType builder;
  orThrow(builder.Reserve(std::ssize(cells)));
  for (const std::string_view untrimmed : cells) {
    // The user may have named a number as the sign of a missing one.
    std::optional<T> value = notation.missing ? std::nullopt : parsePlain<T>(untrimmed);
    if (!value) {
      const std::string_view cell = trimmedField(untrimmed);
      if (notation.isMissingAmongValues(cell)) {
        piece.hasBlank = piece.hasBlank || cell.empty();
        builder.UnsafeAppendNull();
        continue;
      }
      value = parsePlain<T>(cell);
      if (!value) return cell;
    }
    builder.UnsafeAppend(*value);
  }
  piece.numbers = orThrow(builder.Finish());
  return std::nullopt;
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

Piece Piece::of(std::span<const std::string_view> cells, const Notation& notation, bool asText) {
  Piece piece;
  if (!asText) {
    // Digits that are no int64 may be a code or a long id, which only the whole column can tell.
    const std::optional<std::string_view> misfit = convertPlain<std::int64_t>(cells, notation, piece);
    if (misfit && !isDigits(*misfit) && !convertPlain<double>(cells, notation, piece))
      piece.witness = findWitness(cells, notation);
  }
  if (!piece.numbers || piece.numbers->null_count() == piece.numbers->length())
    piece.texts = stringArrayOf(cells);
  return piece;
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
