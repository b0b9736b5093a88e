#include <ranges>

#include "app/model/project/paths.hpp"
#include "app/model/project/project.hpp"

namespace warplens::model {
namespace {

class ProjectWriter {
 public:
  ProjectWriter(const std::filesystem::path& path, const Remote& remote)
      : folder_(withRealFolder(path).parent_path()), isDataHere_(remote.host.empty()) {}

  [[nodiscard]] std::string relative(const std::filesystem::path& path) const {
    return withRealFolder(path).lexically_relative(folder_);
  }

  [[nodiscard]] std::string pathOfData(const std::filesystem::path& path) const {
    return isDataHere_ ? relative(path) : path.native();
  }

  [[nodiscard]] Json write(const Node& node) const {
    Json json{{"id", node.id}, {"analysis", node.analysis}};
    if (node.isData()) json["name"] = node.name;
    if (node.isFile()) json["path"] = pathOfData(node.path);
    if (node.cells) json["cells"] = *node.cells;
    for (const auto& [id, port] : node.inputs) json["inputs"][id] = write(port);
    if (!node.parameters.empty()) {
      json["parameters"] =
          withConvertedPaths(node, [this](const std::string& path) { return pathOfData(path); });
    }
    if (!node.where.empty()) json["where"] = node.where;
    if (node.followsSelection) json["only_selection"] = true;
    if (!node.columnNames.empty()) json["column_names"] = node.columnNames;
    if (node.isInPlace) json["in_place"] = true;
    if (node.isOff) json["off"] = true;
    if (node.order != 0) json["order"] = node.order;
    if (const std::string fingerprint = node.fingerprint.value_or(""); !fingerprint.empty())
      json["fingerprint"] = fingerprint;
    if (!node.selection.empty()) json["selection"] = node.selection;
    if (node.isData() && !node.wasOpened) json["opened"] = false;
    if (node.isHidden) json["hidden"] = true;
    return json;
  }

  static Json write(const Port& port) {
    Json json{{"node", port.node}};
    if (!port.output.empty()) json["output"] = port.output;
    return json;
  }

 private:
  std::filesystem::path folder_;
  bool isDataHere_;
};

}  // namespace

std::string projectText(const Project& project, const std::filesystem::path& path) {
  const ProjectWriter writer(path, project.remote);
  Json json{{"format", "warplens"}, {"version", projectVersion}};
  if (!project.remote.host.empty()) json["remote"] = project.remote.host;
  if (project.remote.isElsewhere() && project.remote.shards > 1) json["shards"] = project.remote.shards;
  if (!project.remote.launcher.empty()) json["launcher"] = project.remote.launcher;
  json["nodes"] = Json::array();
  for (const Node& node : project.document.nodes()) {
    Json& entry = json["nodes"].emplace_back(writer.write(node));
    if (project.views.contains(node.id) && !node.isHidden) entry["views"] = project.views.at(node.id);
  }
  for (const Export& one : project.exports) {
    Json& entry = json["exports"].emplace_back(ProjectWriter::write(one.port));
    entry["extension"] = one.extension;
    if (one.keepFormulas) entry["keep_formulas"] = true;
    if (one.keepCrop) entry["keep_crop"] = true;
  }
  if (project.document.shows(project.current)) json["current"] = project.current;
  if (!project.copyOf.empty()) json["copy_of"] = writer.relative(project.copyOf);
  if (!project.checksumOfOriginal.empty()) json["copy_of_checksum"] = project.checksumOfOriginal;
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace warplens::model
