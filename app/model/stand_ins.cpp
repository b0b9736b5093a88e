#include "app/model/stand_ins.hpp"

#include <format>

#include "app/model/chain.hpp"

namespace warplens::model {
namespace {

/// A folder may come with a slash.
std::filesystem::path withoutSlash(const std::filesystem::path& path) {
  return (path / "").parent_path();
}

std::filesystem::path inFull(const std::filesystem::path& path) {
  return withoutSlash((std::filesystem::current_path() / path).lexically_normal());
}

bool readsSameFile(const Node& node, const Node& source) {
  return node.id == source.id || (source.isFile() && node.isFile() && node.path == source.path);
}

std::string lastPartsOf(const std::filesystem::path& path, std::ptrdiff_t count) {
  std::filesystem::path last;
  const std::ptrdiff_t all = std::distance(path.begin(), path.end());
  for (auto part = std::next(path.begin(), std::max<std::ptrdiff_t>(all - count, 0)); part != path.end();
       ++part)
    last /= *part;
  return last;
}

}  // namespace

Document withInput(Document document, NodeId source, const std::filesystem::path& input) {
  const Document before = document;
  for (const Node& node : before.nodes()) {
    if (!readsSameFile(node, before.at(source))) continue;
    document.change(node.id, [&](Node& reader) {
      if (!reader.isFile()) reader.parameters = Json::object();
      if (reader.id == source) reader.name = inFull(input).filename();
      if (reader.name.empty()) reader.name = "input";
      reader.path = withoutSlash(input);
      reader.cells.reset();
      reader.fingerprint = "";
      reader.isStandIn = true;
    });
  }
  return document;
}

std::vector<std::string> namesOfInputs(const io::Paths& inputs) {
  io::Paths paths(inputs.size());
  std::ranges::transform(inputs, paths.begin(), inFull);
  const std::size_t distinct = std::set(paths.begin(), paths.end()).size();
  std::vector<std::string> names(inputs.size());
  std::ptrdiff_t parts = 0;
  do {
    std::ranges::transform(paths, names.begin(),
                           [count = ++parts](const auto& path) { return lastPartsOf(path, count); });
  } while (std::set(names.begin(), names.end()).size() < distinct);

  std::map<std::string, int> uses;
  for (std::string& name : names) {
    if (const int copy = ++uses[name]; copy > 1) name += std::format(" ({})", copy);
  }
  return names;
}

std::vector<NodeId> stepsFrom(const Document& document, NodeId source) {
  std::vector<NodeId> steps;
  for (const NodeId data : document.allData()) {
    if (document.rootOf(data).id != source) continue;
    std::ranges::copy_if(orderedStepsAndCharts(document, data), std::back_inserter(steps), [&](NodeId id) {
      return !document.at(id).isOff && !document.at(id).isIncomplete();
    });
  }
  return steps;
}

std::vector<std::string> thresholdFieldsOf(const Node& step) {
  const View* view = step.descriptor().findView(ViewKind::thresholds, DataKind::volume);
  if (view == nullptr) return {};
  return {view->field(Role::low), view->field(Role::high)};
}

std::vector<NodeId> thresholdStepsOf(const Document& document, NodeId source) {
  std::vector<NodeId> steps;
  for (const Node& node : document.nodes()) {
    if (node.isOff || node.isIncomplete() || thresholdFieldsOf(node).empty()) continue;
    // A second tab of the same file has steps of its own.
    const Node& root = document.rootOf(node.id);
    if (root.id == source || (root.isHidden && readsSameFile(root, document.at(source))))
      steps.push_back(node.id);
  }
  return steps;
}

Document withSuggestedThresholds(Document document, NodeId source) {
  for (const NodeId id : thresholdStepsOf(document, source)) {
    document.change(id, [](Node& step) {
      for (const std::string& field : thresholdFieldsOf(step)) step.parameters[field] = nullptr;
    });
  }
  return document;
}

Document withFixedThresholds(Document document, NodeId source, const std::function<Json(NodeId)>& chosenBy) {
  for (const NodeId id : thresholdStepsOf(document, source)) {
    document.change(id, [&](Node& step) {
      for (const std::string& field : thresholdFieldsOf(step)) {
        if (step.parameters[field].is_null()) step.parameters[field] = chosenBy(id).value(field, Json());
      }
    });
  }
  return document;
}

}  // namespace warplens::model
