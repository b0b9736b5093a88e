// Parquet's writer encodes one row group at a time. So each group gets a writer of its own, which holds its
// pages until the group's place in the file is known, and their footers are joined at the end.
#include <arrow/record_batch.h>
#include <parquet/arrow/writer.h>
#include <parquet/file_writer.h>

#include "app/io/stream.hpp"
#include "app/io/tables/arrow_table.hpp"
#include "app/io/tables/parquet.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::io {
namespace {

constexpr std::string_view parquetMagic = "PAR1";

/// Takes what one group's writer would make a whole file of, and tells it the places in the real one.
// NOLINTNEXTLINE(misc-multiple-inheritance): the bases are Arrow's.
class GroupSink : public arrow::io::OutputStream {
 public:
  /// What came before is the magic word.
  void startAt(Index position) {
    start_ = position;
    bytes_.clear();
  }

  /// The footer ends in its length and the magic word.
  [[nodiscard]] std::string_view withoutFooter() const {
    std::uint32_t footerBytes = 0;
    const std::size_t footerEnd = bytes_.size() - parquetMagic.size() - sizeof(footerBytes);
    std::memcpy(&footerBytes, &bytes_[footerEnd], sizeof(footerBytes));
    return std::string_view(bytes_).substr(0, footerEnd - footerBytes);
  }

  arrow::Status Write(const void* data, std::int64_t size) override {
    bytes_.append(static_cast<const char*>(data), size);
    return arrow::Status::OK();
  }
  [[nodiscard]] arrow::Result<std::int64_t> Tell() const override { return start_ + std::ssize(bytes_); }
  arrow::Status Close() override { return arrow::Status::OK(); }
  [[nodiscard]] bool closed() const override { return false; }

 private:
  Index start_ = 0;
  std::string bytes_;
};

}  // namespace

void writeParquet(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  const auto& table = std::get<Table>(data);
  constexpr Index cellsPerGroup = Index{4} << 20;
  const Index groupRows = std::clamp<Index>(cellsPerGroup / std::ssize(table.columns), 1 << 14, 1 << 20);
  const auto properties =
      parquet::WriterProperties::Builder().compression(arrow::Compression::SNAPPY)->build();
  // With fewer groups than cores, the columns of a group must share them.
  const auto arrowProperties =
      parquet::ArrowWriterProperties::Builder()
          .store_schema()
          ->set_use_threads(totalRows(executor, table) < groupRows * cpu::threadCount())
          ->build();
  const auto output = openOutput(executor, path);
  orThrow(output->Write(parquetMagic));
  std::shared_ptr<parquet::FileMetaData> footer;
  writeInBatches(executor, table, groupRows, [&](const std::shared_ptr<arrow::RecordBatch>& batch) {
    const auto sink = std::make_shared<GroupSink>();
    const std::shared_ptr writer = orThrow(parquet::arrow::FileWriter::Open(
        *batch->schema(), arrow::default_memory_pool(), sink, properties, arrowProperties));
    orThrow(writer->WriteRecordBatch(*batch));
    return [&, sink, writer] {
      sink->startAt(orThrow(output->Tell()));
      orThrow(writer->Close());
      orThrow(output->Write(sink->withoutFooter()));
      if (footer) footer->AppendRowGroups(*writer->metadata());
      if (!footer) footer = writer->metadata();
    };
  });
  if (executor.shards().isFirst()) parquet::WriteFileMetaData(*footer, output.get());
  orThrow(output->Close());
}

}  // namespace warplens::io
