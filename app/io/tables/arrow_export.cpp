#include <arrow/array.h>
#include <arrow/builder.h>
#include <arrow/record_batch.h>

#include <algorithm>
#include <cmath>

#include "app/io/stream.hpp"
#include "app/io/tables/arrow_table.hpp"
#include "compute/rows/gather.hpp"

namespace warplens::io {
namespace {

std::shared_ptr<arrow::DataType> fixedWidthType(const Column& column) {
  if (column.kind == ColumnKind::date) return arrow::date32();
  if (column.kind == ColumnKind::timestamp) {
    const long thousands = std::lround(-std::log10(column.values.rescale().slope) / 3);
    return arrow::timestamp(static_cast<arrow::TimeUnit::type>(thousands), column.timeZone);
  }
  return visitScalar(column.values.type(),
                     []<class T>(T) { return arrow::CTypeTraits<T>::type_singleton(); });
}

template <class Builder, class ValueAt>
std::shared_ptr<arrow::Array> build(const ArrayView& values, const ValueAt& valueAt) {
  Builder builder;
  for (Index row = 0; row < values.size; ++row) {
    orThrow(values.isValid(row) ? builder.Append(valueAt(row)) : builder.AppendNull());
  }
  return orThrow(builder.Finish());
}

/// Numbers are borrowed from the column, which is on the host.
std::shared_ptr<arrow::Array> toArrow(const Column& column) {
  const ArrayView values = column.values.view();
  if (column.kind == ColumnKind::text) {
    return build<arrow::StringBuilder>(values, [&](Index row) {
      return std::string_view(column.dictionary->at(values.stored<Index>(row)));
    });
  }
  if (column.kind == ColumnKind::boolean) {
    return build<arrow::BooleanBuilder>(values, [&](Index row) { return values.stored<Index>(row) != 0; });
  }

  std::vector<std::uint8_t> validBits(divideUp(values.size, 8));
  for (Index byte = 0; byte < std::ssize(validBits); ++byte) {
    validBits[byte] =
        packValidByte(byte, values.size, [&](Index row) { return !std::isnan(values.value(row)); });
  }
  const Buffer<std::byte>& bytes = column.values.bytes();
  return arrow::MakeArray(arrow::ArrayData::Make(
      fixedWidthType(column), values.size,
      {arrow::Buffer::FromVector(std::move(validBits)), arrow::Buffer::Wrap(bytes.data(), bytes.size())}));
}

}  // namespace

void forEachBatch(const Executor& executor, const Table& table,
                  const std::function<void(const arrow::RecordBatch&)>& write) {
  constexpr Index cellsPerBatch = Index{1} << 20;
  const Index step = std::max<Index>(256, cellsPerBatch / std::ssize(table.columns));
  for (Index first = 0; first == 0 || first < table.rows(); first += step) {
    executor.report("Writing", first, table.rows());
    const Table page = fetchRows(executor, table, first, step);
    arrow::FieldVector fields;
    arrow::ArrayVector arrays;
    for (const Column& column : page.columns) {
      arrays.push_back(toArrow(column));
      fields.push_back(arrow::field(column.name, arrays.back()->type()));
    }
    write(*arrow::RecordBatch::Make(arrow::schema(fields), page.rows(), arrays));
  }
}

}  // namespace warplens::io
