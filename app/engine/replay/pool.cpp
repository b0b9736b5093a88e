#include "app/engine/replay/pool.hpp"

#include "app/engine/replay/json_table.hpp"
#include "app/engine/replay/support.hpp"
#include "app/io/files.hpp"
#include "app/model/stand_ins.hpp"
#include "base/words.hpp"
#include "compute/join/append.hpp"

namespace warplens::engine {
namespace {

using model::FileResults;
using model::Json;

const char* statusOf(const FileResults& file) {
  if (file.isCancelled) return "cancelled";
  return file.errors.empty() ? "ok" : "failed";
}

Table tabulateFiles(const std::vector<FileResults>& files, bool hasUnits) {
  std::vector<Json> rows;
  for (const FileResults& file : files) {
    Json& row =
        rows.emplace_back(Json{{"file", file.name},
                               {"status", statusOf(file)},
                               {"message", joinWith("; ", file.errors.empty() ? file.notes : file.errors)}});
    if (hasUnits) row["unit"] = file.unit;
    for (const auto& [name, value] : file.numbers.items())
      row[numberedIf(name, [&](const std::string& one) { return row.contains(one); }, '_')] = value;
  }
  return tableOfRows(rows);
}

Table pool(const Executor& executor, const std::vector<FileResults>& files, const std::string& name) {
  std::vector<NamedTable> parts;
  for (const FileResults& file : files) {
    const auto part = std::ranges::find(file.parts, name, &model::PooledPart::table);
    if (part != file.parts.end())
      parts.push_back({file.name, std::get<Table>(io::readFile(executor, part->path).data)});
  }
  std::vector<Column> columns = appendTables(executor, parts).columns;
  columns.back().name = "file";
  std::ranges::rotate(columns, columns.end() - 1);
  Table pooled;
  for (Column& column : columns) pooled.append(std::move(column));
  return pooled;
}

}  // namespace

std::string pooledFileName(const std::string& table) {
  return "pooled-" + table + ".csv";
}

model::BatchTables writeBatchTables(const Executor& executor, const std::vector<FileResults>& files,
                                    const std::function<std::filesystem::path(const std::string&)>& pathOf) {
  std::vector<std::string> units;
  std::vector<std::string> names;
  for (const FileResults& file : files) {
    if (!file.unit.empty()) appendOnce(units, file.unit);
    for (const model::PooledPart& part : file.parts) appendOnce(names, part.table);
  }

  model::BatchTables written;
  if (units.size() > 1) {
    written.notes.push_back(std::format(
        "the files have different units ({}), so compare sizes only where the column \"unit\" agrees",
        joinWith(", ", units)));
  }
  const auto write = [&](const std::string& name, const std::function<Table()>& make) {
    attempt(written.errors, name, [&] {
      const std::filesystem::path path = pathOf(name);
      const Table table = make();
      io::writeFile(executor, path, table);
      written.tables.push_back({path, table.rows()});
    });
  };
  write(model::perFileName, [&] { return tabulateFiles(files, !units.empty()); });
  for (const std::string& name : names)
    write(pooledFileName(name), [&] { return pool(executor, files, name); });
  return written;
}

}  // namespace warplens::engine
