#include "app/analyses/support/centers.hpp"

#include <numeric>

#include "app/analyses/support/clustering.hpp"
#include "app/io/files.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/fingerprint.hpp"

namespace warplens::analyses {
namespace {

constexpr std::string_view scalePrefix = "scale of ";

template <class ValueOf>
Array perCluster(const Executor& executor, const model::ClusterData& clusters, const ValueOf& valueOf) {
  std::vector<decltype(valueOf(0))> values(clusters.sizes.size());
  for (std::size_t cluster = 0; cluster < values.size(); ++cluster) values[cluster] = valueOf(cluster);
  return Array(executor.upload(values));
}

Column labelColumn(const Executor& executor, const model::ClusterData& clusters) {
  return {"cluster",
          perCluster(executor, clusters, [](std::size_t cluster) { return static_cast<Index>(cluster); })};
}

std::vector<double> numbersOf(const Column& column) {
  if (column.kind == ColumnKind::text)
    throw Error(std::format("column \"{}\" is text, and centres are numbers", column.name));
  std::vector<double> values(column.values.size());
  for (Index row = 0; row < std::ssize(values); ++row) {
    values[row] = column.values.view().value(row);
    if (!std::isfinite(values[row]))
      throw Error(std::format("row {} of column \"{}\" has no number", row + 1, column.name));
  }
  return values;
}

/// "cluster", with a suffix if the data's columns had that name.
bool isLabelName(std::string_view name) {
  constexpr std::string_view numbered = "cluster_";
  return name == "cluster" ||
         (name.starts_with(numbered) &&
          name.find_first_not_of("0123456789", numbered.size()) == std::string_view::npos);
}

/// The cluster of each row, which need not be its position once a spreadsheet has sorted them.
std::vector<double> takeLabels(Table& table) {
  std::vector<double> inOrder(table.rows());
  std::iota(inOrder.begin(), inOrder.end(), 0);
  const auto column =
      std::ranges::find_if(table.columns, [](const Column& one) { return isLabelName(one.name); });
  if (column == table.columns.end()) return inOrder;
  std::vector<double> labels = numbersOf(*column);
  std::vector<double> sorted = labels;
  std::ranges::sort(sorted);
  if (sorted != inOrder) throw Error("a file of centres has one row for each cluster, numbered from 0");
  table.columns.erase(column);
  return labels;
}

double scaleOf(const Table& table, const std::string& name) {
  const Column* column = table.find(std::string(scalePrefix) + name);
  if (column == nullptr) return 1;
  const auto [least, greatest] = std::ranges::minmax(numbersOf(*column));
  if (least <= 0 || least != greatest)
    throw Error(std::format("\"{}\" must be one number above 0", column->name));
  return least;
}

SavedCenters interpret(Table table) {
  if (table.rows() == 0 || table.rows() > mostClusters) {
    throw Error(std::format("a file of centres has from 1 to {}", formatCount(mostClusters, "row")));
  }
  const std::vector<double> labels = takeLabels(table);
  SavedCenters saved{.centers = std::vector<std::vector<double>>(labels.size())};
  for (const Column& column : table.columns) {
    if (column.name.starts_with(scalePrefix) && table.find(column.name.substr(scalePrefix.size())) != nullptr)
      continue;
    saved.columns.push_back(column.name);
    saved.scales.push_back(scaleOf(table, column.name));
    const std::vector<double> coordinates = numbersOf(column);
    for (std::size_t row = 0; row < labels.size(); ++row)
      saved.centers[std::llround(labels[row])].push_back(coordinates[row]);
  }
  if (saved.columns.empty()) throw Error("it has no column of coordinates");
  return saved;
}

}  // namespace

Table centersTable(const Executor& executor, const model::ClusterData& clusters,
                   const std::vector<double>& scales) {
  Table table;
  for (const auto& feature : clusters.features)
    table.append({feature.column.name, Array(executor.upload(feature.centers))});
  // The data's columns have first claim on their names.
  table.append(labelColumn(executor, clusters));
  std::ranges::rotate(table.columns, table.columns.end() - 1);

  const bool scaled = std::ranges::any_of(scales, [](double scale) { return scale != 1; });
  for (std::size_t i = 0; scaled && i < scales.size(); ++i) {
    table.append({std::string(scalePrefix) + clusters.features[i].column.name,
                  perCluster(executor, clusters, [&](std::size_t) { return scales[i]; })});
  }
  return ownShare(executor, table);
}

Table profileTable(const Executor& executor, const model::ClusterData& clusters) {
  Table table{{labelColumn(executor, clusters), {"rows", Array(executor.upload(clusters.sizes))}}};
  const auto add = [&](const std::string& name, const auto& valueOf) {
    table.append({name, perCluster(executor, clusters, valueOf)});
  };
  add("share", [&](std::size_t cluster) {
    return static_cast<double>(clusters.sizes[cluster]) / static_cast<double>(clusters.rows);
  });
  for (std::size_t i = 0; i < clusters.features.size(); ++i) {
    const std::string& name = clusters.features[i].column.name;
    table.append({"mean of " + name, Array(executor.upload(clusters.features[i].means))});
    add("difference in " + name, [&](std::size_t cluster) { return clusters.difference(cluster, i); });
  }
  return ownShare(executor, table);
}

SavedCenters readCenters(const Executor& executor, const std::filesystem::path& path) {
  std::string subject;  // The reader's own messages name the file.
  try {
    const Dataset data = io::readFile(executor.alone(), path, {.header = true}).data;
    subject = path.string() + ": ";
    if (!std::holds_alternative<Table>(data)) throw Error("this is a volume, not a table of centres");
    SavedCenters saved = interpret(std::get<Table>(data));
    saved.fingerprint = fingerprint(Executor(Device::cpu), data);
    return saved;
  } catch (const Error& error) {
    throw ParameterError("centers", subject + error.what());
  }
}

}  // namespace warplens::analyses
