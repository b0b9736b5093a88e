#include <arrow/csv/writer.h>
#include <arrow/record_batch.h>

#include "app/io/stream.hpp"
#include "app/io/tables/arrow_table.hpp"
#include "app/io/text/text_file.hpp"

namespace warplens::io {
namespace {

void writeDelimited(const Executor& executor, const std::filesystem::path& path, const Table& table,
                    char delimiter) {
  auto options = arrow::csv::WriteOptions::Defaults();
  options.delimiter = delimiter;
  options.batch_size = 1 << 16;
  // With one column an empty cell would be an empty line, which readers skip.
  if (table.columns.size() == 1) options.null_string = "NA";

  const auto output = openOutput(path);
  forEachBatch(executor, table, [&](const arrow::RecordBatch& batch) {
    orThrow(arrow::csv::WriteCSV(batch, options, output.get()));
    options.include_header = false;
  });
  orThrow(output->Close());
}

}  // namespace

void writeCsv(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  writeDelimited(executor, path, std::get<Table>(data), ',');
}

void writeTsv(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  writeDelimited(executor, path, std::get<Table>(data), '\t');
}

}  // namespace warplens::io
