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

/// `next` gives null at the end, and `share` how much of the file has been read.
std::shared_ptr<arrow::Table> gatherBatches(Reading& reading, const std::shared_ptr<arrow::Schema>& schema,
                                            const std::function<std::shared_ptr<arrow::RecordBatch>()>& next,
                                            const std::function<double()>& share) {
  arrow::RecordBatchVector batches;
  Index& rows = reading.found.rows;
  while (auto batch = next()) {
    constexpr Index steps = 1000;
    reading.executor.report("Reading", std::llround(share() * steps), steps);
    orThrow(batch->Validate());
    requireHostMemory(batch->num_rows());
    rows += batch->num_rows();
    batches.push_back(reading.isPreview ? batch->Slice(0, previewRows) : batch);
    orThrow(batches.back()->ValidateFull());  // The reader itself trusts offsets and codes.
    if (reading.isPreview && rows >= previewRows) {
      reading.found.rowsAreEstimated = share() < 0.99;
      if (reading.found.rowsAreEstimated) rows = std::llround(static_cast<double>(rows) / share());
      break;
    }
  }
  return orThrow(arrow::Table::FromRecordBatches(schema, batches));
}

std::shared_ptr<arrow::Table> readIpcFile(Reading& reading, const MappedFile& file) {
  const auto reader = orThrow(arrow::ipc::RecordBatchFileReader::Open(file));
  const int count = reader->num_record_batches();
  int read = 0;
  return gatherBatches(
      reading, reader->schema(),
      [&] { return read < count ? orThrow(reader->ReadRecordBatch(read++)) : nullptr; },
      [&] { return 1.0 * read / count; });
}

std::shared_ptr<arrow::Table> readIpcStream(Reading& reading, const MappedFile& file) {
  const auto reader = orThrow(arrow::ipc::RecordBatchStreamReader::Open(file));
  return gatherBatches(
      reading, reader->schema(), [&] { return orThrow(reader->Next()); },
      [&] {
        return static_cast<double>(orThrow(file->Tell())) / static_cast<double>(orThrow(file->GetSize()));
      });
}

std::shared_ptr<arrow::Table> readOldFeather(Reading& reading, const MappedFile& file) {
  checkFeatherIndex(std::string_view(*orThrow(file->ReadAt(0, orThrow(file->GetSize())))));
  std::shared_ptr<arrow::Table> table;
  orThrow(orThrow(arrow::ipc::feather::Reader::Open(file))->Read(&table));
  orThrow(table->ValidateFull());
  return table->Slice(0, reading.rowsToRead(table->num_rows()));
}

void writeBatches(const Executor& executor, const std::filesystem::path& path, const Dataset& data,
                  bool asStream) {
  const auto output = openOutput(path);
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
  orThrow(writer->Close());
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
