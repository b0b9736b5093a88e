// One Parquet file, as the readers of a file and of a folder of parts both need it.
#pragma once

#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>

#include <filesystem>
#include <span>

#include "compute/backend/executor.hpp"

namespace warplens::io {

/// What is decoded at once is still in a core's cache when it is put in its column.
inline constexpr Index rowsPerBatch = Index{1} << 17;

/// Text comes as codes only on request, since the parts of a table might differ in that.
std::unique_ptr<parquet::arrow::FileReader> openParquet(const std::filesystem::path& path, Index batchRows,
                                                        bool withCodes);

/// Gives the first row of each group, and then the count of all. Room is made on the footer's word, so this
/// throws Error unless that agrees with itself.
std::vector<Index> groupStarts(const parquet::arrow::FileReader& file);

/// Gives the stored columns that make up one of the table's, which may be a list or a struct.
std::vector<int> leavesOf(const parquet::arrow::SchemaField& field);
std::vector<int> leavesOf(const parquet::arrow::FileReader& file,
                          const std::function<bool(const std::string&)>& isWanted);

/// Calls `take(place, batch)` for those stored columns of some rows, on all cores. The place counts from the
/// first of `rows`, which may reach beyond the file.
void forEachBatch(const Executor& executor, parquet::arrow::FileReader& file, std::span<const Index> starts,
                  Range rows, const std::vector<int>& leaves,
                  const std::function<void(Index, const std::shared_ptr<arrow::RecordBatch>&)>& take);

/// Gives at least `rows`, which it must have.
std::shared_ptr<arrow::Table> readTopOf(const Executor& executor, parquet::arrow::FileReader& file,
                                        Index rows);

}  // namespace warplens::io
