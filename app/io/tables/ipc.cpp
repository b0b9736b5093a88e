#include "app/io/tables/ipc.hpp"

#include <arrow/io/file.h>
#include <arrow/ipc/feather.h>
#include <arrow/ipc/reader.h>
#include <arrow/ipc/writer.h>
#include <arrow/table.h>

#include "app/io/basics/errors.hpp"
#include "app/io/stream.hpp"
#include "app/io/tables/arrow_table.hpp"
#include "app/io/tables/feather_index.hpp"

namespace warplens::io {
namespace {

using MappedFile = std::shared_ptr<arrow::io::MemoryMappedFile>;

/// How many rows a batch has is known only once it is unpacked. So the ranks share out some other measure of
/// the file, such as its bytes, and split a batch as they split its extent in that measure.
struct PlacedBatch {
  std::shared_ptr<arrow::RecordBatch> batch;
  Range extent;

  [[nodiscard]] std::shared_ptr<arrow::RecordBatch> partIn(Range own) const {
    const auto rowAt = [&](Index place) {
      return static_cast<Index>(Int128{place - extent.begin} * batch->num_rows() / extent.size());
    };
    const Range common = own.within(extent);
    return batch->Slice(rowAt(common.begin), rowAt(common.end) - rowAt(common.begin));
  }
};

/// `next` gives no batch at the end, and `measure` is that of the whole file.
std::shared_ptr<arrow::Table> gatherBatches(Reading& reading, const std::shared_ptr<arrow::Schema>& schema,
                                            Index measure, const std::function<PlacedBatch()>& next) {
  const Range own = reading.executor.shards().evenly(measure).own();
  arrow::RecordBatchVector batches;
  Index& rows = reading.found.rows;
  for (PlacedBatch placed = next(); placed.batch; placed = next()) {
    const auto& [batch, extent] = placed;
    reading.executor.report("Reading", std::min(extent.end, own.end), own.end);
    if (extent.end <= own.begin) continue;
    orThrow(batch->Validate());
    requireHostMemory(batch->num_rows());
    rows += batch->num_rows();
    // The reader itself trusts offsets and codes.
    const auto checked = reading.isPreview ? batch->Slice(0, previewRows) : batch;
    orThrow(checked->ValidateFull());
    batches.push_back(reading.isPreview ? checked : placed.partIn(own));
    if (reading.isPreview && rows >= previewRows) {
      const double share = static_cast<double>(extent.end) / static_cast<double>(measure);
      reading.found.rowsAreEstimated = share < 0.99;
      if (reading.found.rowsAreEstimated) rows = std::llround(static_cast<double>(rows) / share);
      break;
    }
    if (extent.end >= own.end && own.end < measure) break;
  }
  return orThrow(arrow::Table::FromRecordBatches(schema, batches));
}

std::shared_ptr<arrow::Table> readIpcFile(Reading& reading, const MappedFile& file) {
  const auto reader = orThrow(arrow::ipc::RecordBatchFileReader::Open(file));
  const Shards& shards = reading.executor.shards();
  const Index count = reader->num_record_batches();
  // Each batch measures as much as there are ranks, so that even a single one can be split among them.
  Index next = shards.rank() * count / shards.count();
  return gatherBatches(reading, reader->schema(), count * shards.count(), [&]() -> PlacedBatch {
    if (next == count) return {};
    const Index number = next++;
    return {orThrow(reader->ReadRecordBatch(static_cast<int>(number))),
            Range{number, next}.times(shards.count())};
  });
}

std::shared_ptr<arrow::Table> readIpcStream(Reading& reading, const MappedFile& file) {
  const auto reader = orThrow(arrow::ipc::RecordBatchStreamReader::Open(file));
  return gatherBatches(reading, reader->schema(), orThrow(file->GetSize()), [&]() -> PlacedBatch {
    const Index begin = orThrow(file->Tell());
    return {orThrow(reader->Next()), {begin, orThrow(file->Tell())}};
  });
}

std::shared_ptr<arrow::Table> readOldFeather(Reading& reading, const MappedFile& file) {
  checkFeatherIndex(std::string_view(*orThrow(file->ReadAt(0, orThrow(file->GetSize())))));
  std::shared_ptr<arrow::Table> table;
  orThrow(orThrow(arrow::ipc::feather::Reader::Open(file))->Read(&table));
  orThrow(table->ValidateFull());
  const Range own = reading.rowsToRead(table->num_rows());
  return table->Slice(own.begin, own.size());
}

void writeBatches(const Executor& executor, const std::filesystem::path& path, const Dataset& data,
                  bool asStream) {
  const auto output = openOutput(executor, path);
  std::shared_ptr<arrow::ipc::RecordBatchWriter> writer;
  const auto& table = std::get<Table>(data);
  writeInBatches(executor, table, usualBatchRows(table),
                 [&](const std::shared_ptr<arrow::RecordBatch>& batch) {
                   return [&, batch] {
                     if (!writer) {
                       writer = orThrow(asStream ? arrow::ipc::MakeStreamWriter(output, batch->schema())
                                                 : arrow::ipc::MakeFileWriter(output, batch->schema()));
                     }
                     orThrow(writer->WriteRecordBatch(*batch));
                   };
                 });
  if (executor.shards().isFirst()) orThrow(writer->Close());
  orThrow(output->Close());
}

}  // namespace

Dataset readIpc(Reading& reading) {
  const MappedFile file = orThrow(arrow::io::MemoryMappedFile::Open(reading.path, arrow::io::FileMode::READ));
  const std::string start = orThrow(file->ReadAt(0, 6))->ToString();
  return fromArrow(reading, naming("this is no Arrow file, or it is cut short or damaged", [&] {
                     if (start == "ARROW1") return readIpcFile(reading, file);
                     return start.starts_with("FEA1") ? readOldFeather(reading, file)
                                                      : readIpcStream(reading, file);
                   }));
}

void writeIpcFile(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  writeBatches(executor, path, data, false);
}

void writeIpcStream(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  writeBatches(executor, path, data, true);
}

}  // namespace warplens::io
