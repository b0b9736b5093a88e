#include <arrow/array.h>
#include <arrow/chunked_array.h>
#include <arrow/compute/cast.h>
#include <arrow/scalar.h>
#include <arrow/util/bit_util.h>

#include <algorithm>
#include <format>

#include "app/io/arrow_table.hpp"
#include "app/io/stream.hpp"
#include "app/io/text/cells.hpp"
#include "app/io/text/column_types.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/text/encode.hpp"

namespace warplens::io {
namespace {

using Chunks = std::shared_ptr<arrow::ChunkedArray>;

Chunks cast(const Chunks& chunks, const std::shared_ptr<arrow::DataType>& type) {
  return orThrow(arrow::compute::Cast(chunks, type)).chunked_array();
}

/// Joins chunks whose elements have the layout of T.
template <class T>
Array join(const Executor& executor, const arrow::ChunkedArray& chunks) {
  const auto values = hostBuffer<T>(chunks.length());
  const bool needsBits = std::is_integral_v<T> && chunks.null_count() > 0;
  const auto validBits =
      needsBits ? hostBuffer<std::uint8_t>(divideUp(values.size(), 8)) : Buffer<std::uint8_t>();
  std::fill_n(validBits.data(), validBits.size(), 0xFF);

  constexpr Index step =
      (Index{2} << 20) / sizeof(T);  // A huge page, so no two threads wait for the same one.
  cpu::forChunks(executor, values.size(), step, [&](Index first, Index end) {
    const auto part = chunks.Slice(first, end - first);
    for (const auto& chunk : part->chunks()) {
      std::copy_n(chunk->data()->GetValues<T>(1), chunk->length(), values.data() + first);
      for (Index i = 0, checked = chunk->null_count() > 0 ? chunk->length() : 0; i < checked; ++i) {
        if (chunk->IsValid(i)) continue;
        values.data()[first + i] = std::numeric_limits<T>::quiet_NaN();  // 0 for an integer
        if (needsBits) arrow::bit_util::ClearBit(validBits.data(), first + i);
      }
      first += chunk->length();
    }
  });
  return Array(values, validBits);
}

Column asText(const Executor& executor, const Chunks& strings) {
  const Cells cells(strings);
  return encodeText(executor, cells.size(), [&](Index row) { return cells.untrimmed(row); });
}

/// Bytes that are not text are shown in hexadecimal.
std::string describe(const arrow::Scalar& value) {
  if (!value.is_valid) return {};
  const auto* binary = dynamic_cast<const arrow::BaseBinaryScalar*>(&value);
  if (binary == nullptr) return value.ToString();
  std::string digits;
  for (const char byte : binary->view()) digits += std::format("{:02x}", static_cast<unsigned char>(byte));
  return digits;
}

/// For lists, structs and whatever else Arrow does not cast to text.
Column describeEach(const Executor& executor, const arrow::ChunkedArray& chunks) {
  std::vector<std::string> texts;
  for (const auto& chunk : chunks.chunks()) {
    executor.checkStop();
    for (Index i = 0; i < chunk->length(); ++i) texts.push_back(describe(*orThrow(chunk->GetScalar(i))));
  }
  return encodeText(executor, std::ssize(texts), [&](Index row) { return std::string_view(texts[row]); });
}

}  // namespace

Column timestampColumn(const Array& ticks, arrow::TimeUnit::type unit, std::string timeZone) {
  constexpr std::array secondsPerTick{1.0, 1e-3, 1e-6, 1e-9};
  return {.values = {ticks.type(), ticks.bytes(), ticks.validBits(), {.slope = secondsPerTick.at(unit)}},
          .kind = ColumnKind::timestamp,
          .timeZone = std::move(timeZone)};
}

Column fromArrow(const Executor& executor, const Chunks& chunks) {
  using Type = arrow::Type;
  const arrow::DataType& type = *chunks->type();
  switch (type.id()) {
    case Type::INT8: return {.values = join<std::int8_t>(executor, *chunks)};
    case Type::INT16: return {.values = join<std::int16_t>(executor, *chunks)};
    case Type::INT32: return {.values = join<std::int32_t>(executor, *chunks)};
    case Type::INT64: return {.values = join<std::int64_t>(executor, *chunks)};
    case Type::UINT8: return {.values = join<std::uint8_t>(executor, *chunks)};
    case Type::UINT16: return {.values = join<std::uint16_t>(executor, *chunks)};
    case Type::UINT32: return {.values = join<std::uint32_t>(executor, *chunks)};
    case Type::UINT64: return {.values = join<std::uint64_t>(executor, *chunks)};
    case Type::HALF_FLOAT:
    case Type::FLOAT: return {.values = join<float>(executor, *cast(chunks, arrow::float32()))};
    case Type::NA:
    case Type::DOUBLE: return {.values = join<double>(executor, *cast(chunks, arrow::float64()))};
    case Type::BOOL:
      return {.values = join<std::uint8_t>(executor, *cast(chunks, arrow::uint8())),
              .kind = ColumnKind::boolean};
    case Type::DATE32:
    case Type::DATE64:
      return {.values = join<std::int32_t>(executor, *cast(chunks, arrow::date32())),
              .kind = ColumnKind::date};
    case Type::TIMESTAMP: {
      const auto& time = dynamic_cast<const arrow::TimestampType&>(type);
      return timestampColumn(join<std::int64_t>(executor, *chunks), time.unit(), time.timezone());
    }
    case Type::DICTIONARY:
      return fromArrow(executor, cast(chunks, dynamic_cast<const arrow::DictionaryType&>(type).value_type()));
    default: break;
  }
  const auto strings = arrow::compute::Cast(chunks, arrow::large_utf8());
  if (!strings.ok()) return describeEach(executor, *chunks);
  // Decimals get the type that the same digits would get in a text file.
  if (arrow::is_decimal(type.id())) return parseColumn(executor, Cells(strings->chunked_array()), {}).column;
  return asText(executor, strings->chunked_array());
}

}  // namespace warplens::io
