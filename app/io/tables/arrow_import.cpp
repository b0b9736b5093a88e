#include <arrow/array.h>
#include <arrow/chunked_array.h>
#include <arrow/compute/cast.h>
#include <arrow/scalar.h>
#include <arrow/table.h>
#include <arrow/util/bit_util.h>

#include <algorithm>
#include <format>

#include "app/io/stream.hpp"
#include "app/io/tables/arrow_table.hpp"
#include "app/io/tables/columns.hpp"
#include "app/io/text/cells.hpp"
#include "app/io/text/column_types.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/core/host_memory.hpp"
#include "compute/text/encode.hpp"

namespace warplens::io {
namespace {

using Chunks = std::shared_ptr<arrow::ChunkedArray>;

Chunks cast(const Executor& executor, const Chunks& chunks, const std::shared_ptr<arrow::DataType>& type) {
  arrow::ArrayVector parts = chunks->chunks();
  cpu::forChunks(executor, std::ssize(parts), 1, [&](Index part, Index /*end*/) {
    parts[part] = orThrow(arrow::compute::Cast(*parts[part], type));
  });
  return std::make_shared<arrow::ChunkedArray>(std::move(parts), type);
}

/// A column that is one piece with no gaps needs no copy, and may so stay in a mapped file.
template <class T>
std::optional<Array> borrow(const arrow::ChunkedArray& chunks) {
  if (chunks.num_chunks() != 1 || chunks.null_count() > 0) return std::nullopt;
  const std::shared_ptr<arrow::ArrayData>& data = chunks.chunk(0)->data();
  if (reinterpret_cast<std::uintptr_t>(data->GetValues<T>(1)) % sizeof(T) != 0) return std::nullopt;
  // No Array is ever written to.
  return Array(Buffer<T>({data, const_cast<T*>(data->GetValues<T>(1))}, chunks.length(), Device::cpu));
}

/// Joins chunks whose elements have the layout of T.
template <class T>
Array join(const Executor& executor, const arrow::ChunkedArray& chunks) {
  const Index bytes = chunks.length() * Index{sizeof(T)};
  if (const auto borrowed = crowdsHostMemory(bytes) ? borrow<T>(chunks) : std::nullopt) return *borrowed;
  const auto values = roomForInput(bytes).as<T>();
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

/// Each chunk has a dictionary of strings, whose unused entries are left out.
Column fromCodedStrings(const Executor& executor, const arrow::ChunkedArray& chunks) {
  return recodeText(executor, chunks.length(), [&](Index begin, Index end, std::int32_t* codes) {
    std::vector<std::string_view> texts;
    const auto part = chunks.Slice(begin, end - begin);
    for (const auto& chunk : part->chunks()) {
      const auto& coded = dynamic_cast<const arrow::DictionaryArray&>(*chunk);
      const auto& entries = dynamic_cast<const arrow::StringArray&>(*coded.dictionary());
      const arrow::Int32Array places(orThrow(arrow::compute::Cast(coded.indices(), arrow::int32())).array());
      std::vector<std::optional<std::int32_t>> codeOfEntry(entries.length());
      const auto enter = [&](std::int32_t place) {
        if (entries.IsNull(place) || entries.GetView(place).empty()) return noCode;
        texts.push_back(entries.GetView(place));
        return static_cast<std::int32_t>(texts.size() - 1);
      };
      const auto codeOf = [&](std::int32_t place) {
        std::optional<std::int32_t>& code = codeOfEntry.at(place);
        return code ? *code : code.emplace(enter(place));
      };
      for (Index i = 0; i < places.length(); ++i)
        *codes++ = places.IsNull(i) ? noCode : codeOf(places.Value(i));
    }
    return texts;
  });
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
    case Type::FLOAT: return {.values = join<float>(executor, *cast(executor, chunks, arrow::float32()))};
    case Type::NA:
    case Type::DOUBLE: return {.values = join<double>(executor, *cast(executor, chunks, arrow::float64()))};
    case Type::BOOL:
      return {.values = join<std::uint8_t>(executor, *cast(executor, chunks, arrow::uint8())),
              .kind = ColumnKind::boolean};
    case Type::DATE32:
    case Type::DATE64:
      return {.values = join<std::int32_t>(executor, *cast(executor, chunks, arrow::date32())),
              .kind = ColumnKind::date};
    case Type::TIMESTAMP: {
      const auto& time = dynamic_cast<const arrow::TimestampType&>(type);
      return timestampColumn(join<std::int64_t>(executor, *chunks), time.unit(), time.timezone());
    }
    case Type::STRING: return asText(executor, cast(executor, chunks, arrow::large_utf8()));
    case Type::DICTIONARY: {
      const auto& entries = dynamic_cast<const arrow::DictionaryType&>(type).value_type();
      return entries->id() == Type::STRING ? fromCodedStrings(executor, *chunks)
                                           : fromArrow(executor, cast(executor, chunks, entries));
    }
    default: break;
  }
  const auto strings = arrow::compute::Cast(chunks, arrow::large_utf8());
  if (!strings.ok()) return describeEach(executor, *chunks);
  // Decimals get the type that the same digits would get in a text file.
  if (arrow::is_decimal(type.id())) return parseColumn(executor, Cells(strings->chunked_array()), {}).column;
  return asText(executor, strings->chunked_array());
}

Table fromArrow(Reading& reading, std::shared_ptr<arrow::Table> table) {
  const std::vector<WantedColumn> wanted = chooseColumns(reading, table->ColumnNames());
  arrow::ChunkedArrayVector unconverted = std::exchange(table, nullptr)->columns();
  Table converted;
  for (const auto& [position, name] : wanted) {
    reading.executor.report("Converting columns", position, std::ssize(unconverted));
    converted.columns.push_back(fromArrow(reading.executor, std::exchange(unconverted[position], nullptr)));
    converted.columns.back().name = name;
  }
  return converted;
}

}  // namespace warplens::io
