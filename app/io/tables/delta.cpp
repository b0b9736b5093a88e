#include "app/io/tables/delta.hpp"

#include <arrow/util/uri.h>
#include <nlohmann/json.hpp>

#include <format>
#include <fstream>

#include "app/io/basics/errors.hpp"
#include "app/io/basics/values.hpp"
#include "base/error.hpp"

namespace warplens::io {
namespace {

constexpr const char* deltaLogName = "_delta_log";

Error unreadableTable(std::string_view cause) {
  return Error{
      std::format("{}, so its rows cannot be told from its files; export it as plain Parquet", cause)};
}

/// The state of a table, as its log builds it up.
class DeltaSnapshot {
 public:
  void applyCommit(const std::filesystem::path& file) {
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) {
      if (trimmed(line).empty()) continue;
      const auto action = nlohmann::json::parse(line, nullptr, false);
      if (!action.is_object()) throw Error("the Delta log is damaged");
      const auto has = [&](const char* pointer) {
        return !action.value(nlohmann::json::json_pointer(pointer), nlohmann::json()).is_null();
      };
      // A commit that marks rows adds and removes the same part, in either order.
      if (has("/add/path")) parts_.emplace(action["add"]["path"], has("/add/deletionVector"));
      if (has("/remove/path")) parts_.erase({action["remove"]["path"], has("/remove/deletionVector")});
      if (has("/metaData/schemaString")) schema_ = action["metaData"]["schemaString"];
      if (has("/metaData/configuration"))
        mapsColumns_ = action["metaData"]["configuration"].value(mappingKey, "none") != "none";
    }
  }

  void applyCheckpoint(const Executor& executor, const std::filesystem::path& file) {
    const std::vector<std::string> paths = readParquetLeaf(executor, file, "add.path");
    const std::vector<std::string> marks = readParquetLeaf(executor, file, "add.deletionVector.storageType");
    for (std::size_t row = 0; row < paths.size(); ++row) {
      if (!paths[row].empty()) parts_.emplace(paths[row], row < marks.size() && !marks[row].empty());
    }
    for (const std::string& schema : readParquetLeaf(executor, file, "metaData.schemaString")) {
      if (!schema.empty()) schema_ = schema;
    }
    mapsColumns_ = schema_.find("delta.columnMapping.physicalName") != std::string::npos;
    if (std::ranges::any_of(readParquetLeaf(executor, file, "sidecar.path"),
                            std::not_fn(&std::string::empty)))
      throw unreadableTable("this Delta table's log is kept in further files");
  }

  [[nodiscard]] std::set<std::filesystem::path> files(const std::filesystem::path& table) const {
    if (mapsColumns_) throw unreadableTable("this Delta table renames its columns in its log");
    std::set<std::filesystem::path> present;
    for (const auto& [path, hasDeletedRows] : parts_) {
      if (hasDeletedRows) throw unreadableTable("this Delta table marks single rows as deleted");
      const std::filesystem::path file = (table / arrow::util::UriUnescape(path)).lexically_normal();
      if (!exists(file)) throw Error(std::format("the Delta log lists {}, which is not there", path));
      present.insert(file);
    }
    return present;
  }

  [[nodiscard]] std::set<std::string> textColumns() const {
    std::set<std::string> names;
    const auto schema = nlohmann::json::parse(schema_, nullptr, false);
    if (!schema.contains("fields")) return names;
    for (const nlohmann::json& field : schema["fields"]) {
      if (field.contains("type") && field["type"] == "string") names.insert(field.value("name", ""));
    }
    return names;
  }

 private:
  static constexpr const char* mappingKey = "delta.columnMapping.mode";

  /// Each has its path, and whether some of its rows are marked as deleted.
  std::set<std::pair<std::string, bool>> parts_;
  std::string schema_;
  bool mapsColumns_ = false;
};

/// Old commits are cleared away, so the log is replayed from its last checkpoint, if it has one.
DeltaSnapshot replayDeltaLog(const Executor& executor, const std::filesystem::path& table) {
  std::map<Index, std::filesystem::path> commits;
  std::map<Index, Paths> checkpoints;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(table / deltaLogName)) {
    const std::string name = file.filename();
    constexpr Index digits = 20;
    Index version = 0;
    if (std::from_chars(name.data(), name.data() + name.size(), version).ptr - name.data() != digits)
      continue;
    if (name.substr(digits) == ".json") commits[version] = file;
    if (name.substr(digits).starts_with(".checkpoint.") && name.ends_with(".parquet"))
      checkpoints[version].push_back(file);
  }
  DeltaSnapshot snapshot;
  Index next = 0;
  if (!checkpoints.empty()) {
    for (const auto& file : checkpoints.rbegin()->second) snapshot.applyCheckpoint(executor, file);
    next = checkpoints.rbegin()->first + 1;
  }
  for (auto commit = commits.lower_bound(next); commit != commits.end(); ++commit) {
    executor.checkStop();
    if (commit->first != next++) throw unreadableTable("this Delta table's log has a gap");
    naming(commit->second.filename(), [&] { snapshot.applyCommit(commit->second); });
  }
  return snapshot;
}

bool isIceberg(const std::filesystem::path& folder) {
  std::error_code absent;
  return std::ranges::any_of(
      std::filesystem::directory_iterator(folder / "metadata", absent),
      [](const std::filesystem::path& file) { return hasExtension(file, ".metadata.json"); });
}

}  // namespace

ParquetParts presentParts(const Reading& reading, Paths parts) {
  const auto normal = [](const std::filesystem::path& path) { return absolute(path).lexically_normal(); };
  std::filesystem::path table = (normal(reading.path) / "").parent_path();
  // A partition may be opened alone, and its log is then further up.
  while (!is_directory(table / deltaLogName) && table.filename().native().find('=') != std::string::npos)
    table = table.parent_path();
  if (is_directory(table / ".hoodie")) throw unreadableTable("this is a Hudi table");
  if (!is_directory(table / deltaLogName)) {
    if (isIceberg(table) || (table.filename() == "data" && isIceberg(table.parent_path())))
      throw unreadableTable("this is an Iceberg table");
    return {parts};
  }
  const DeltaSnapshot snapshot = replayDeltaLog(reading.executor, table);
  const std::set<std::filesystem::path> present = snapshot.files(table);
  std::erase_if(parts, [&](const std::filesystem::path& part) { return !present.contains(normal(part)); });
  if (parts.empty()) throw Error("this Delta table has no rows");
  return {parts, snapshot.textColumns()};
}

}  // namespace warplens::io
