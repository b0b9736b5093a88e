#include <arrow/array.h>
#include <arrow/builder.h>
#include <arrow/record_batch.h>

#include <algorithm>
#include <cmath>

#include "app/io/funnel.hpp"
#include "app/io/stream.hpp"
#include "app/io/tables/arrow_table.hpp"
#include "compute/rows/gather.hpp"
#include "compute/shards/exchange.hpp"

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

std::shared_ptr<arrow::Array> textToArrow(const ArrayView& codes, const Dictionary& dictionary) {
  // The look-ups have a loop of their own, in which many cache misses are under way at once.
  std::vector<std::string_view> texts(codes.size);
  Index bytes = 0;
  for (Index row = 0; row < codes.size; ++row) {
    if (codes.isValid(row)) texts[row] = dictionary[codes.stored<Index>(row)];
    bytes += std::ssize(texts[row]);
  }
  arrow::StringBuilder builder;
  orThrow(builder.Reserve(codes.size));
  orThrow(builder.ReserveData(bytes));
  for (Index row = 0; row < codes.size; ++row) {
    constexpr Index ahead = 16;
    __builtin_prefetch(texts[std::min(row + ahead, codes.size - 1)].data());
    codes.isValid(row) ? builder.UnsafeAppend(texts[row]) : builder.UnsafeAppendNull();
  }
  return orThrow(builder.Finish());
}

std::shared_ptr<arrow::Array> truthsToArrow(const ArrayView& values) {
  arrow::BooleanBuilder builder;
  for (Index row = 0; row < values.size; ++row)
    orThrow(values.isValid(row) ? builder.Append(values.stored<Index>(row) != 0) : builder.AppendNull());
  return orThrow(builder.Finish());
}

/// What lies under a missing integer is chance, and would make two files of one table differ.
void clearGaps(const Array& array) {
  if (!array.hasValidBits()) return;
  const ArrayView values = array.view();
  const ArrayWriter writer{array.bytes().data(), array.type()};
  for (Index row = 0; row < values.size; ++row) {
    if (!values.isValid(row)) writer.set(row, 0);
  }
}

/// Numbers are borrowed from the column, which is a copy on the host.
std::shared_ptr<arrow::Array> toArrow(const Column& column) {
  const ArrayView values = column.values.view();
  if (column.kind == ColumnKind::text) return textToArrow(values, *column.dictionary);
  if (column.kind == ColumnKind::boolean) return truthsToArrow(values);

  std::vector<std::uint8_t> validBits(divideUp(values.size, 8));
  for (Index byte = 0; byte < std::ssize(validBits); ++byte) {
    validBits[byte] = packValidByte(byte, values.size, [&](Index row) { return !values.isMissing(row); });
  }
  clearGaps(column.values);
  const Buffer<std::byte>& bytes = column.values.bytes();
  return arrow::MakeArray(arrow::ArrayData::Make(
      fixedWidthType(column), values.size,
      {arrow::Buffer::FromVector(std::move(validBits)), arrow::Buffer::Wrap(bytes.data(), bytes.size())}));
}

std::shared_ptr<arrow::RecordBatch> toArrow(const Table& page) {
  arrow::FieldVector fields;
  arrow::ArrayVector arrays;
  for (const Column& column : page.columns) {
    arrays.push_back(toArrow(column));
    fields.push_back(arrow::field(column.name, arrays.back()->type()));
  }
  return arrow::RecordBatch::Make(arrow::schema(fields), page.rows(), arrays);
}

/// Gives about how many bytes a row takes while it is encoded.
Index workingBytesPerRow(const Table& table) {
  constexpr Index copies = 4;
  Index bytes = 0;
  for (const Column& column : table.columns)
    bytes += 8 + (column.dictionary ? column.dictionary->bytes() / (column.dictionary->size() + 1) : 0);
  return copies * bytes;
}

}  // namespace

Index usualBatchRows(const Table& table) {
  constexpr Index bytesPerBatch = Index{32} << 20;
  return std::max<Index>(256, bytesPerBatch / workingBytesPerRow(table));
}

void writeInBatches(
    const Executor& executor, const Table& table, Index rows,
    const std::function<cpu::OrderedStage(const std::shared_ptr<arrow::RecordBatch>&)>& encode) {
  const Index total = totalRows(executor, table);
  const Executor alone = executor.alone();
  funnelRows(executor, table, rows, [&](const Table& piece, Index firstRow) {
    const Index batches = std::max<Index>(1, divideUp(piece.rows(), rows));
    const Index atOnce = cpu::piecesAtOnce(rows * workingBytesPerRow(table));
    cpu::runPipeline(alone, batches, atOnce, [&](Index batch) {
      alone.report("Writing", firstRow + batch * rows, std::max<Index>(1, total));
      const auto page = std::make_shared<const Table>(fetchRows(alone, piece, batch * rows, rows));
      return [&encode, page] { return [page, write = encode(toArrow(*page))] { write(); }; };
    });
  });
}

}  // namespace warplens::io
