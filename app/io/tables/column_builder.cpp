#include "app/io/tables/column_builder.hpp"

#include <arrow/array.h>
#include <arrow/chunked_array.h>
#include <arrow/compute/cast.h>
#include <arrow/scalar.h>

#include <format>
#include <map>
#include <ranges>

#include "app/io/stream.hpp"
#include "app/io/tables/arrow_table.hpp"
#include "app/io/text/column_types.hpp"
#include "compute/core/host_memory.hpp"
#include "compute/text/encode.hpp"
#include "compute/text/share_dictionary.hpp"
#include "compute/text/text_pool.hpp"

namespace warplens::io {
namespace {

using ArrowType = std::shared_ptr<arrow::DataType>;
using Chunk = std::shared_ptr<arrow::Array>;

ArrowType withoutCodes(const ArrowType& type) {
  const auto* coded = dynamic_cast<const arrow::DictionaryType*>(type.get());
  return coded != nullptr ? coded->value_type() : type;
}

Chunk castChunk(const Chunk& chunk, const ArrowType& type) {
  return chunk->type()->Equals(type) ? chunk : orThrow(arrow::compute::Cast(*chunk, type));
}

/// Gives the type whose elements lie as those of our column do, or null if there is none.
ArrowType storedTypeOf(const ArrowType& type) {
  switch (type->id()) {
    case arrow::Type::HALF_FLOAT: return arrow::float32();
    case arrow::Type::NA: return arrow::float64();
    case arrow::Type::BOOL: return arrow::uint8();
    case arrow::Type::DATE32:
    case arrow::Type::DATE64: return arrow::date32();
    case arrow::Type::TIMESTAMP: return type;
    default: return arrow::is_numeric(type->id()) ? type : nullptr;
  }
}

template <class T>
class NumberBuilder : public ColumnBuilder {
 public:
  NumberBuilder(ArrowType type, Index rows) : type_(std::move(type)), rows_(rows) {}

  void place(Index firstRow, const Chunk& chunk) override {
    const Chunk stored = castChunk(castChunk(chunk, type_), storedTypeOf(type_));
    if (stored->length() == 0 || borrow(stored->data())) return;
    std::call_once(allocated_, [this] { values_ = roomForInput(bytes()).template as<T>(); });
    std::copy_n(stored->data()->GetValues<T>(1), stored->length(), values_.data() + firstRow);
    for (Index i = 0, checked = stored->null_count() > 0 ? stored->length() : 0; i < checked; ++i) {
      if (stored->IsNull(i)) markMissing(firstRow + i);
    }
  }

  Column finish() override {
    const Array values(rows_ > 0 ? values_ : hostBuffer<T>(0), validBits_);
    if (const auto* time = dynamic_cast<const arrow::TimestampType*>(type_.get()))
      return timestampColumn(values, time->unit(), time->timezone());
    if (type_->id() == arrow::Type::BOOL) return {.values = values, .kind = ColumnKind::boolean};
    return {.values = values, .kind = arrow::is_date(type_->id()) ? ColumnKind::date : ColumnKind::number};
  }

 private:
  [[nodiscard]] Index bytes() const { return rows_ * Index{sizeof(T)}; }

  /// A column that is one piece with no gaps needs no copy, and may so stay in a mapped file.
  bool borrow(const std::shared_ptr<arrow::ArrayData>& data) {
    const T* const values = data->GetValues<T>(1);
    if (data->length != rows_ || data->GetNullCount() > 0 || !crowdsHostMemory(bytes()) ||
        reinterpret_cast<std::uintptr_t>(values) % sizeof(T) != 0)
      return false;
    values_ = {{data, const_cast<T*>(values)}, rows_, Device::cpu};  // No Array is ever written to.
    return true;
  }

  void markMissing(Index row) {
    values_.data()[row] = std::numeric_limits<T>::quiet_NaN();  // It is 0 for an integer.
    if constexpr (std::is_integral_v<T>) {
      std::call_once(hasGaps_, [this] {
        validBits_ = hostBuffer<std::uint8_t>(divideUp(rows_, 8));
        std::fill_n(validBits_.data(), validBits_.size(), 0xFF);
      });
      // Two chunks may meet within a byte.
      std::atomic_ref(validBits_.data()[row / 8])
          .fetch_and(static_cast<std::uint8_t>(~(1U << row % 8)), std::memory_order_relaxed);
    }
  }

  ArrowType type_;
  Index rows_;
  std::once_flag allocated_;
  Buffer<T> values_;
  std::once_flag hasGaps_;
  Buffer<std::uint8_t> validBits_;
};

/// Bytes that are not text are shown in hexadecimal.
std::string describeScalar(const arrow::Scalar& value) {
  if (!value.is_valid) return {};
  const auto* binary = dynamic_cast<const arrow::BaseBinaryScalar*>(&value);
  if (binary == nullptr) return value.ToString();
  std::string digits;
  for (const char byte : binary->view()) digits += std::format("{:02x}", static_cast<unsigned char>(byte));
  return digits;
}

class StringBuilder : public ColumnBuilder {
 public:
  StringBuilder(const Executor& executor, Index rows)
      : executor_(&executor), tickets_(hostBuffer<std::int32_t>(rows)) {}

  void place(Index firstRow, const Chunk& chunk) override {
    std::int32_t* const tickets = tickets_.data() + firstRow;
    if (const auto* coded = dynamic_cast<const arrow::DictionaryArray*>(chunk.get())) {
      addCoded(*coded, tickets);
    } else if (const auto* strings = dynamic_cast<const arrow::StringArray*>(chunk.get())) {
      pool_.add(*executor_, strings->length(), tickets,
                [&](Index row) { return (*strings)[row].value_or(""); });
    } else {
      const auto& large = dynamic_cast<const arrow::LargeStringArray&>(*chunk);
      pool_.add(*executor_, large.length(), tickets, [&](Index row) { return large[row].value_or(""); });
    }
  }

  Column finish() override { return shareDictionary(*executor_, pool_.finish(*executor_, tickets_)); }

 private:
  /// The entries that no row uses are left out.
  void addCoded(const arrow::DictionaryArray& coded, std::int32_t* tickets) {
    const arrow::Int32Array places(castChunk(coded.indices(), arrow::int32())->data());
    const arrow::LargeStringArray entries(castChunk(coded.dictionary(), arrow::large_utf8())->data());
    std::vector<std::uint8_t> isUsed(entries.length());
    for (const std::optional<std::int32_t> place : places) {
      if (place) isUsed.at(*place) = 1;
    }
    std::vector<std::int32_t> ofEntries(isUsed.size());
    pool_.add(*executor_, entries.length(), ofEntries.data(),
              [&](Index entry) { return isUsed[entry] != 0 ? entries[entry].value_or("") : ""; });
    for (const std::optional<std::int32_t> place : places) *tickets++ = place ? ofEntries[*place] : noCode;
  }

  const Executor* executor_;
  TextPool pool_;
  Buffer<std::int32_t> tickets_;
};

/// This builder takes the rarer types, whose meaning only the whole column can tell.
class SpellingBuilder : public ColumnBuilder {
 public:
  SpellingBuilder(const Executor& executor, ArrowType type) : executor_(&executor), type_(std::move(type)) {}

  void place(Index firstRow, const Chunk& chunk) override {
    const Chunk plain = castChunk(chunk, type_);
    const std::scoped_lock lock(mutex_);
    chunks_.emplace(firstRow, plain);
  }

  Column finish() override {
    const auto inOrder = chunks_ | std::views::values;
    const auto all =
        std::make_shared<arrow::ChunkedArray>(arrow::ArrayVector(inOrder.begin(), inOrder.end()), type_);
    const auto strings = arrow::compute::Cast(all, arrow::large_utf8());
    if (!executor_->shards().all(strings.ok())) return shareDictionary(*executor_, describeEach(*all));
    // Decimals get the type that the same digits would get in a text file.
    if (arrow::is_decimal(type_->id()))
      return parseColumn(*executor_, Cells(executor_->shards(), strings->chunked_array()), {}).column;
    return fromArrow(*executor_, strings->chunked_array());
  }

 private:
  /// For lists, structs and whatever else Arrow does not cast to text.
  [[nodiscard]] Column describeEach(const arrow::ChunkedArray& chunks) const {
    std::vector<std::string> texts;
    for (const Chunk& chunk : chunks.chunks()) {
      executor_->checkStop();
      for (Index i = 0; i < chunk->length(); ++i)
        texts.push_back(describeScalar(*orThrow(chunk->GetScalar(i))));
    }
    return encodeText(executor_->alone(), std::ssize(texts),
                      [&](Index row) { return std::string_view(texts[row]); });
  }

  const Executor* executor_;
  ArrowType type_;
  std::mutex mutex_;
  std::multimap<Index, Chunk> chunks_;
};

ScalarType scalarTypeStoring(const arrow::DataType& stored) {
  const char* const sort = arrow::is_unsigned_integer(stored.id()) ? "uint" : "int";
  return scalarTypeNamed(
             std::format("{}{}", arrow::is_floating(stored.id()) ? "float" : sort, stored.bit_width()))
      .value_or(ScalarType::float64);
}

}  // namespace

bool isFixedWidth(const ArrowType& type) {
  return storedTypeOf(withoutCodes(type)) != nullptr;
}

std::unique_ptr<ColumnBuilder> ColumnBuilder::make(const Executor& executor, const ArrowType& type,
                                                   Index rows) {
  const ArrowType plain = withoutCodes(type);
  if (arrow::is_string(plain->id())) return std::make_unique<StringBuilder>(executor, rows);
  if (!isFixedWidth(plain)) return std::make_unique<SpellingBuilder>(executor, plain);
  return visitScalar(scalarTypeStoring(*storedTypeOf(plain)),
                     [&]<class T>(T) -> std::unique_ptr<ColumnBuilder> {
                       return std::make_unique<NumberBuilder<T>>(plain, rows);
                     });
}

}  // namespace warplens::io
