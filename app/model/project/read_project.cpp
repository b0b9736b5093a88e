#include <format>
#include <fstream>
#include <set>

#include "app/io/basics/errors.hpp"
#include "app/io/basics/file_types.hpp"
#include "app/io/basics/names.hpp"
#include "app/model/chain.hpp"
#include "app/model/project/damage.hpp"
#include "app/model/project/format_1.hpp"
#include "app/model/project/paths.hpp"
#include "app/model/project/project.hpp"

namespace warplens::model {
namespace {

/// Only the parameters' types are checked. A form may be saved half filled in, and its step then says what is
/// wrong.
Json typedParameters(std::vector<Field> fields, const Json& values) {
  for (Field& field : fields) {
    field.required = false;
    field.min = -infinity;
    field.max = infinity;
  }
  return validate(fields, values);
}

Port portAt(const Json& json) {
  return {idAt(json, "node"), json.value("output", "")};
}

/// Data does not say which kind it is until it is read, so an output of either kind will do.
bool hasPort(const Document& document, const Port& port) {
  return document.has(port.node) &&
         (kindOfPort(document, port, DataKind::table) || kindOfPort(document, port, DataKind::volume));
}

bool hasTableOfStep(const Document& document, const Port& port) {
  const Node& node = document.at(port.node);
  return !((node.isData() || node.replacesInput()) && port.output.empty()) &&
         kindOfPort(document, port, DataKind::table) == PortKind::table;
}

void requireNoCircle(const Document& document, NodeId id, std::set<NodeId>& sound, int depth = 0) {
  constexpr int longestChain = 2000;
  if (sound.contains(id)) return;
  requireSound(depth < longestChain, "a node is made from itself");
  for (const Port& port : document.at(id).inputs | std::views::values)
    requireNoCircle(document, document.nodeBehind(port), sound, depth + 1);
  sound.insert(id);
}

void requireSoundGraph(const Document& document) {
  for (const Node& node : document.nodes()) {
    const auto isFed = [&](const Input& input) {
      return input.isOptional() || node.inputs.contains(input.id);
    };
    const auto isKnown = [&](const auto& entry) {
      return node.descriptor().findInput(entry.first) != nullptr && document.has(entry.second.node);
    };
    requireSound(
        std::ranges::all_of(node.descriptor().inputs, isFed) && std::ranges::all_of(node.inputs, isKnown),
        "a node's input is not there");
  }
  for (std::set<NodeId> sound; const Node& node : document.nodes()) {
    requireNoCircle(document, node.id, sound);
    requireSound(!node.isInPlace || node.descriptor().keepsAllColumns, "a step cannot work in place");
    requireSound(!node.isOff || canSwitchOff(node), "a step cannot be switched off");
    requireSound(node.isData() || !node.descriptor().addsColumns() || !hasTableOfStep(document, node.data()),
                 "a step adds columns to a table that is not open");
    for (const Port& port : node.inputs | std::views::values)
      requireSound(hasPort(document, port), "a node reads an output that is not there");
  }
}

class ProjectReader {
 public:
  /// With no folder, paths stay as they are.
  explicit ProjectReader(std::filesystem::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] std::string absolute(const std::string& path) const {
    return folder_.empty() ? path : (folder_ / path).lexically_normal().native();
  }

  [[nodiscard]] Document document(const Json& json) const {
    Document document;
    for (const Json& entry : json.at("nodes")) {
      Node read = node(entry);
      requireSound(!document.has(read.id), "two nodes have one id");
      document.put(std::move(read));
    }
    requireSoundGraph(document);
    return document;
  }

 private:
  [[nodiscard]] Node node(const Json& json) const {
    Node node{.id = idAt(json, "id"),
              .analysis = json.at("analysis"),
              .parameters = json.value("parameters", Json::object()),
              .where = json.value("where", ""),
              .followsSelection = json.value("only_selection", false),
              .columnNames = json.value("column_names", std::vector<std::string>()),
              .isInPlace = json.value("in_place", false),
              .isOff = json.value("off", false),
              .order = json.value("order", 0),
              .isHidden = json.value("hidden", false)};
    requireSound(node.parameters.is_object(), "parameters must be an object");
    for (const Json inputs = json.value("inputs", Json::object()); const auto& [id, port] : inputs.items())
      node.inputs[id] = portAt(port);
    if (!node.isData()) {
      node.parameters = typedParameters(node.descriptor().fields, node.parameters);
      node.parameters = withConvertedPaths(node, [this](const std::string& path) { return absolute(path); });
      return node;
    }
    node.name = json.at("name");
    node.selection = json.value("selection", "");
    node.fingerprint = json.value("fingerprint", "");
    node.wasOpened = json.value("opened", true);
    if (json.contains("path")) node.path = absolute(json["path"]);
    if (json.contains("cells"))
      node.cells = std::make_shared<const std::string>(json["cells"].get<std::string>());
    return node;
  }

  std::filesystem::path folder_;
};

Json jsonOfProject(auto&& text) {
  const auto refuseDepth = [](int depth, Json::parse_event_t /*event*/, const Json& /*parsed*/) {
    constexpr int deepest = 300;  // Format 1 nests each table in the one made from it.
    requireSound(depth <= deepest, "it is nested too deeply");
    return true;
  };
  Json json = Json::parse(text, refuseDepth);
  if (!json.is_object() || json.value("format", Json()) != "warplens")
    throw Error("it is not a WarpLens project");
  const Json& version = json.at("version");
  requireSound(version.is_number_unsigned() && version > 0, "it has no valid version");
  if (version > projectVersion) {
    throw Error(
        std::format("it was saved by a newer WarpLens, in format {}, and this one reads up to format {}; "
                    "update WarpLens to open it",
                    toString(version), projectVersion));
  }
  return json;
}

Json migrated(Json project) {
  if (project["version"] != 1) return project;
  markTimesAsUtc(project);
  return convertToGraph(project);
}

Project projectFrom(auto&& text, const std::filesystem::path& folder) {
  const Json json = migrated(jsonOfProject(text));
  const Remote remote = Remote::from(json);
  const ProjectReader reader(remote.host.empty() ? folder : "");
  Project project{
      .document = reader.document(json), .current = json.value("current", NodeId{}), .remote = remote};
  for (const Json& node : json["nodes"]) {
    if (node.contains("views")) project.views[node["id"]] = node["views"];
  }
  for (const Json& entry : json.value("exports", Json::array())) {
    const std::string extension = entry.at("extension");
    requireSound(extension.starts_with('.') && extension.find('/') == std::string::npos &&
                     io::fileTypeOf(extension) != nullptr,
                 "an export has an unknown extension");
    requireSound(hasPort(project.document, portAt(entry)), "an export is of something that is not there");
    project.exports.push_back(
        {portAt(entry), extension, entry.value("keep_formulas", false), entry.value("keep_crop", false)});
  }
  if (json.contains("copy_of")) project.copyOf = ProjectReader(folder).absolute(json["copy_of"]);
  project.checksumOfOriginal = json.value("copy_of_checksum", "");
  return project;
}

Project namingDamage(const std::filesystem::path& path, const std::function<Project()>& read) {
  return io::naming(path, [&] {
    try {
      return read();
    } catch (const Json::exception& error) {
      const std::string_view message = error.what();
      throw Error(std::format("the project is damaged:{}", message.substr(message.find(']') + 1)));
    } catch (const ParameterError& error) {
      throw Error(std::format("the project is damaged: {}", error.what()));
    }
  });
}

}  // namespace

Project readProject(const std::filesystem::path& path) {
  return namingDamage(path, [&] {
    if (file_size(path) == 0) throw Error("the file is empty");
    std::ifstream file(path);
    if (!file) throw Error("it cannot be read");
    return projectFrom(file, withRealFolder(path).parent_path());
  });
}

Project parseProject(std::string_view text, const std::filesystem::path& path) {
  return namingDamage(path, [&] { return projectFrom(text, path.parent_path()); });
}

std::optional<std::string> textOfRemoteProject(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::string text(std::istreambuf_iterator<char>(file), {});
  return Json::parse(text, nullptr, false).contains("remote") ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace warplens::model
