#include "app/model/column_names.hpp"
#include "app/model/project/damage.hpp"
#include "app/model/project/format_1.hpp"

namespace warplens::model {
namespace {

Json portJson(NodeId node, const std::string& output = {}) {
  return {{"node", node}, {"output", output}};
}

void copyKeys(const Json& from, Json& to, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (from.contains(key)) to[key] = from[key];
  }
}

std::uint32_t greatestId(const Json& document) {
  std::uint32_t greatest = 0;
  for (const char* list : {"sources", "steps"}) {
    for (const Json& entry : document.at(list)) {
      greatest = std::max(greatest, static_cast<std::uint32_t>(idAt(entry, "id")));
      if (entry.contains("made_from")) greatest = std::max(greatest, greatestId(entry["made_from"]));
    }
  }
  return greatest;
}

Json completeParameters(const Json& step, const std::string& analysis) {
  const Json parameters = step.value("parameters", Json::object());
  requireSound(parameters.is_object(), "parameters must be an object");
  return withDefaults(findAnalysis(analysis).fields, parameters);
}

/// Format 1 kept the recipe of a made table as a snapshot of the document, which becomes hidden nodes. Only
/// its file is shared with the live document, so that it is read once and a replay replaces it in both.
class GraphBuilder {
 public:
  /// These map the ids in one document of format 1 to the ids of nodes.
  struct Ids {
    std::map<NodeId, NodeId> sources;
    std::map<NodeId, NodeId> steps;

    [[nodiscard]] Json portOf(const Json& product) const {
      const bool isOfStep = product.contains("step");
      const std::map<NodeId, NodeId>& known = isOfStep ? steps : sources;
      const auto found = known.find(idAt(product, isOfStep ? "step" : "source"));
      requireSound(found != known.end(), "a table or an export is made from something that is not there");
      return portJson(found->second, product.value("part", ""));
    }
  };

  explicit GraphBuilder(const Json& project) : lastId_(greatestId(project)) {}

  Ids convert(const Json& document, bool isSnapshot) {
    const Ids ids = assignIds(document, isSnapshot);
    for (const Json& source : document.at("sources")) addSource(source, document, ids, isSnapshot);
    for (const Json& step : document.at("steps")) addStep(step, document, ids, isSnapshot);
    return ids;
  }

  [[nodiscard]] Json nodes() const {
    const auto values = nodes_ | std::views::values;
    return std::vector<Json>(values.begin(), values.end());
  }

 private:
  NodeId newId() { return NodeId{++lastId_}; }

  Json& add(NodeId id, const std::string& analysis) {
    return nodes_[id] = {{"id", id}, {"analysis", analysis}};
  }

  Ids assignIds(const Json& document, bool isSnapshot) {
    Ids ids;
    for (const Json& step : document.at("steps")) {
      const NodeId id = idAt(step, "id");
      requireSound(ids.steps.emplace(id, isSnapshot ? newId() : id).second, "two steps have one id");
    }
    for (const Json& source : document.at("sources")) {
      const NodeId id = idAt(source, "id");
      const NodeId given = isSnapshot || ids.steps.contains(id) ? newId() : id;
      requireSound(ids.sources.emplace(id, given).second, "two sources have one id");
      if (!isSnapshot && isRead(source)) reads_[id] = given;
    }
    if (!isSnapshot) live_ = ids;
    return ids;
  }

  static bool isRead(const Json& source) {
    return !source.contains("made_from") && !source.contains("measured_by");
  }

  Json& addRead(const Json& source, NodeId id) {
    Json& node = add(id, readAnalysis);
    copyKeys(source, node, {"name", "path", "cells", "fingerprint"});
    node["parameters"] = source.value("options", Json::object());
    return node;
  }

  /// Gives the node that reads a snapshot's file, which is hidden if that has been closed since.
  NodeId sharedRead(const Json& source) {
    const NodeId id = idAt(source, "id");
    if (!reads_.contains(id)) {
      reads_[id] = live_.steps.contains(id) || live_.sources.contains(id) ? newId() : id;
      addRead(source, reads_[id])["hidden"] = true;
    }
    return reads_[id];
  }

  Json inputOf(const Json& source, const Json& document, const Ids& ids) {
    if (isRead(source)) return portJson(sharedRead(source));
    if (source.contains("made_from")) return convert(source["made_from"], true).portOf(source["made_from"]);
    const NodeId measurer = idAt(source, "measured_by");
    const auto measures = [&](const Json& step) {
      return idAt(step, "id") == measurer && step.at("analysis") == "components";
    };
    requireSound(std::ranges::any_of(document["steps"], measures), "no step measures a table of objects");
    return portJson(ids.steps.at(measurer));
  }

  void addSource(const Json& source, const Json& document, const Ids& ids, bool isSnapshot) {
    const NodeId id = ids.sources.at(idAt(source, "id"));
    const bool reads = isRead(source) && !isSnapshot;
    Json& node = reads ? addRead(source, id) : add(id, openAnalysis);
    if (!reads) node["inputs"][dataInput] = inputOf(source, document, ids);
    copyKeys(source, node, {"name", "selection", "opened", "views"});
    if (isSnapshot) node["hidden"] = true;
  }

  /// Gives the first step of that analysis on the same source as `step` which passes the test.
  static const Json* findSibling(const Json& document, const Json& step, const char* analysis,
                                 const auto& test) {
    for (const Json& other : document["steps"]) {
      if (other.at("analysis") == analysis && other.at("source") == step.at("source") && test(other))
        return &other;
    }
    return nullptr;
  }

  /// Objects had their own copy of the thresholds, and now take the mask of a step that has the same ones.
  void feedMask(Json& node, const Json& step, const Json& document, const Ids& ids) {
    const Json wanted = completeParameters(step, "hysteresis");
    const Json* same = findSibling(document, step, "hysteresis", [&](const Json& other) {
      return nlohmann::json(completeParameters(other, "hysteresis")) == nlohmann::json(wanted);
    });
    const NodeId mask = same != nullptr ? ids.steps.at(idAt(*same, "id")) : newId();
    if (same == nullptr)
      add(mask, "hysteresis").update({{"parameters", wanted}, {"inputs", node["inputs"]}, {"hidden", true}});
    node["inputs"]["mask"] = portJson(mask);
    node.erase("parameters");
  }

  /// A project may have been saved before its objects were first measured.
  void addMissingObjects(const Json& step, const Json& document) {
    const auto isItsTable = [&](const Json& source) {
      return source.value("measured_by", Json()) == step["id"];
    };
    if (std::ranges::any_of(document["sources"], isItsTable)) return;
    const Json& volume = nodes_.at(live_.sources.at(idAt(step, "source")));
    const std::string stem = Node{.name = volume.at("name")}.stem();
    add(newId(), openAnalysis)
        .update({{"name", stem + " objects"},
                 {"inputs", {{dataInput, portJson(idAt(step, "id"))}}},
                 {"opened", false}});
  }

  static void convertRenamedColumns(const Json& step, Json& node) {
    const auto renamed = step.value("renamed_columns", std::map<std::string, std::string>());
    if (renamed.empty()) return;
    for (const std::string& own : ownColumnNames(
             {.analysis = step["analysis"], .parameters = completeParameters(step, step["analysis"])}))
      node["column_names"].push_back(renamed.contains(own) ? renamed.at(own) : own);
  }

  void addStep(const Json& step, const Json& document, const Ids& ids, bool isSnapshot) {
    const auto source = ids.sources.find(idAt(step, "source"));
    requireSound(source != ids.sources.end(), "a step has no source");
    const std::string analysis = step.at("analysis");
    Json& node = add(ids.steps.at(idAt(step, "id")), analysis);
    copyKeys(step, node, {"parameters", "only_selection"});
    convertRenamedColumns(step, node);

    const Json* preparation = analysis == "prepare"
                                  ? nullptr
                                  : findSibling(document, step, "prepare", [](const Json&) { return true; });
    node["inputs"][dataInput] =
        portJson(preparation != nullptr ? ids.steps.at(idAt(*preparation, "id")) : source->second);
    if (analysis != "components") return;
    feedMask(node, step, document, ids);
    if (!isSnapshot) addMissingObjects(step, document);
  }

  std::uint32_t lastId_;
  std::map<NodeId, Json> nodes_;
  Ids live_;
  /// A source that is read maps to the same node in every snapshot.
  std::map<NodeId, NodeId> reads_;
};

}  // namespace

Json convertToGraph(const Json& project) {
  GraphBuilder builder(project);
  const GraphBuilder::Ids ids = builder.convert(project, false);
  Json converted{{"nodes", builder.nodes()}};
  copyKeys(project, converted, {"copy_of", "copy_of_checksum"});
  for (const Json& entry : project.value("exports", Json::array()))
    copyKeys(entry, converted["exports"].emplace_back(ids.portOf(entry)), {"extension", "keep_formulas"});
  if (const auto current = ids.sources.find(project.value("current", NodeId{})); current != ids.sources.end())
    converted["current"] = current->second;
  return converted;
}

}  // namespace warplens::model
