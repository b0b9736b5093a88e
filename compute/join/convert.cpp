#include "compute/join/convert.hpp"

#include <algorithm>
#include <numeric>

#include "compute/backend/loops.hpp"
#include "compute/join/convert_rules.hpp"
#include "compute/rows/gather.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/summary.hpp"
#include "compute/text/encode.hpp"
#include "compute/text/text_pool.hpp"

namespace warplens::joining {
namespace {

Buffer<std::int32_t> codesIn(const Executor& executor, const Dictionary& from, const Dictionary& to) {
  std::vector<std::int32_t> codes(from.size());
  cpu::forChunks(executor, std::ssize(from), cpu::chunkSize, [&](Index begin, Index end) {
    // Both are sorted, so a chunk's texts lie close together.
    const auto first = std::ranges::lower_bound(to, from[begin]);
    const auto last = std::ranges::upper_bound(to, from[end - 1]);
    for (Index code = begin; code < end; ++code) {
      const auto found = std::lower_bound(first, last, from[code]);
      codes[code] =
          found != last && *found == from[code] ? static_cast<std::int32_t>(found - to.begin()) : noCode;
    }
  });
  return executor.upload(codes);
}

bool isStoredLike(const Column& column, const Column& model) {
  return column.values.type() == model.values.type() && column.dictionary == model.dictionary &&
         column.values.rescale() == model.values.rescale();
}

void convertInto(const Executor& executor, const Column& column, const Column& model, bool mayRound,
                 std::byte* to, std::uint8_t* absent) {
  Conversion conversion{.mayRound = mayRound};
  Buffer<std::int32_t> newCodes;
  if (column.dictionary != model.dictionary) {
    newCodes = codesIn(executor, *column.dictionary, *model.dictionary);
    conversion.newCodes = newCodes.data();
  } else if (holdsTimes(column.kind)) {
    conversion.multiplier = std::max<Index>(1, nanosecondsPerTick(column) / nanosecondsPerTick(model));
    conversion.divisor = std::max<Index>(1, nanosecondsPerTick(model) / nanosecondsPerTick(column));
  }
  forEach(executor, column.values.size(),
          ConvertValues{column.values.view(), conversion, {to, model.values.type()}, absent});
}

Array withAbsent(const Executor& executor, const Column& model, const Buffer<std::byte>& bytes,
                 const Buffer<std::uint8_t>& absent) {
  return {model.values.type(), bytes,
          absent.size() > 0 ? validBitsOf(executor, absent) : Buffer<std::uint8_t>(), model.values.rescale()};
}

/// A part with no value has no say in the type, unless none has a value.
Column modelOf(const Executor& executor, std::vector<ColumnPart>& parts) {
  std::vector<Column> all;
  std::vector<Column> withValues;
  for (ColumnPart& part : parts) {
    if (!part.column) continue;
    all.push_back(*part.column);
    if (summarize(executor, part.column->values).missing < executor.shards().sum(part.rows)) {
      withValues.push_back(*part.column);
    } else {
      part.column.reset();
    }
  }
  if (withValues.empty()) return all.front();
  Column model = commonColumn(executor, withValues);
  if (model.kind != ColumnKind::text || model.dictionary) return model;
  for (ColumnPart& part : parts) {
    if (part.column) part.column = asText(executor, *part.column);
  }
  return modelOf(executor, parts);
}

/// Leaves each part with the rows that fall in this rank's even share of all parts' rows.
void shareEvenly(const Executor& executor, std::vector<ColumnPart>& parts) {
  std::vector<Index> totals(parts.size());
  std::ranges::transform(parts, totals.begin(), &ColumnPart::rows);
  totals = executor.shards().sumEach(std::move(totals));
  Range share = executor.shards().evenly(std::reduce(totals.begin(), totals.end())).own();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    auto& [column, rows] = parts[i];
    const Range wanted = share.within({0, totals[i]});
    if (column) column->values = fetchRange(executor, column->values, wanted);
    rows = wanted.size();
    share = {share.begin - totals[i], share.end - totals[i]};
  }
}

}  // namespace

Index nanosecondsPerTick(const Column& column) {
  return std::llround(1e9 * secondsPerUnit(column.kind) * column.values.rescale().slope);
}

Array storedLike(const Executor& executor, const Column& column, const Column& model) {
  if (isStoredLike(column, model)) return column.values;
  const Index size = column.values.size();
  const auto bytes = executor.allocate<std::byte>(size * sizeOf(model.values.type()));
  const auto absent =
      isFloat(model.values.type()) ? Buffer<std::uint8_t>() : executor.allocate<std::uint8_t>(size);
  convertInto(executor, column, model, false, bytes.data(), absent.data());
  return withAbsent(executor, model, bytes, absent);
}

Column stackColumns(const Executor& executor, std::vector<ColumnPart> parts) {
  const Column model = modelOf(executor, parts);
  const Index width = sizeOf(model.values.type());
  const bool holdsFloats = isFloat(model.values.type());
  const bool hasGaps = std::ranges::any_of(parts, [&](const ColumnPart& part) {
    return (part.column ? summarize(executor, part.column->values).missing
                        : executor.shards().sum(part.rows)) > 0;
  });
  shareEvenly(executor, parts);
  Index size = 0;
  for (const ColumnPart& part : parts) size += part.rows;
  // All ones are a NaN.
  const auto bytes = hasGaps ? executor.filled<std::byte>(size * width, holdsFloats ? 0xFF : 0)
                             : executor.allocate<std::byte>(size * width);
  const auto absent =
      hasGaps && !holdsFloats ? executor.filled<std::uint8_t>(size, 1) : Buffer<std::uint8_t>();
  Index first = 0;
  for (const auto& [column, rows] : parts) {
    std::byte* const to = bytes.data() + first * width;
    if (column && isStoredLike(*column, model) && absent.size() == 0) {
      executor.copy(to, column->values.bytes().data(), rows * width);
    } else if (column) {
      convertInto(executor, *column, model, true, to, absent.size() > 0 ? absent.data() + first : nullptr);
    }
    first += rows;
  }
  return model.withValues(withAbsent(executor, model, bytes, absent));
}

template <class Position>
Array take(const Executor& executor, const Array& array, const Buffer<Position>& positions, bool hasGaps) {
  const Index size = positions.size();
  const auto bytes = executor.allocate<std::byte>(size * sizeOf(array.type()));
  ArrayView from = array.view();
  if (array.hasValidBits() && summarize(executor.alone(), array).missing == 0) from.validBits = nullptr;
  Buffer<std::uint8_t> validBits;
  if (!isFloat(array.type()) && (hasGaps || from.validBits != nullptr))
    validBits = executor.allocate<std::uint8_t>(batchesOf(size));
  forEach(executor, batchesOf(size),
          TakeValues<Position>{from, positions.data(), size, bytes.data(), validBits.data()}, batchSize);
  return {array.type(), bytes, validBits, array.rescale()};
}

template Array take(const Executor&, const Array&, const Buffer<int>&, bool);
template Array take(const Executor&, const Array&, const Buffer<Index>&, bool);

}  // namespace warplens::joining
