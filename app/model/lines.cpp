#include "app/model/lines.hpp"

#include "app/model/chain.hpp"

namespace warplens::model {

PortKind voxelKindOf(const Document& document, NodeId id) {
  return kindOfPort(document, {id}, DataKind::volume).value_or(PortKind::table);
}

const Input* maskInputOf(const Descriptor& analysis) {
  const auto found = std::ranges::find_if(analysis.inputs, [](const Input& input) {
    return input.takes(PortKind::mask) && input.isOfMask() && !input.isOptional();
  });
  return found != analysis.inputs.end() ? &*found : nullptr;
}

bool continuesLine(const Descriptor& analysis) {
  return analysis.purpose == Purpose::refine || (analysis.replacesInput && !analysis.takes(DataKind::table));
}

bool takesRegionItself(const Descriptor& analysis) {
  return analysis.findInput(regionInput) != nullptr && maskInputOf(analysis) == nullptr;
}

NodeId startOfLine(const Document& document, NodeId id) {
  while (continuesLine(document.at(id).descriptor())) id = document.at(id).data().node;
  return id;
}

NodeId endOfLine(const Document& document, NodeId id, bool stopsAtLabels) {
  for (const NodeId step : document.stepsOf(document.dataOf(id))) {
    const Node& node = document.at(step);
    if (continuesLine(node.descriptor()) && node.data() == Port{id} &&
        (!stopsAtLabels || voxelKindOf(document, step) != PortKind::labels))
      return endOfLine(document, step, stopsAtLabels);
  }
  return id;
}

NodeId originOf(const Document& document, NodeId id) {
  while (const Input* input = maskInputOf(document.at(id).descriptor()))
    id = document.at(id).inputs.at(input->id).node;
  return id;
}

std::optional<NodeId> findAlongMasks(const Document& document, NodeId id,
                                     const std::function<bool(NodeId)>& test) {
  if (test(id)) return id;
  const Input* input = maskInputOf(document.at(id).descriptor());
  return input != nullptr ? findAlongMasks(document, document.at(id).inputs.at(input->id).node, test)
                          : std::nullopt;
}

NodeId scanOf(const Document& document, NodeId id) {
  while (!document.at(id).isData() && document.at(id).descriptor().purpose != Purpose::prepare)
    id = document.at(id).data().node;
  return id;
}

ValueScale valueScaleOf(const Document& document, NodeId version) {
  for (ValueScale scale{version};; scale.line = document.at(scale.line).data().node) {
    const Node& step = document.at(scale.line);
    for (const Field& field : step.descriptor().fields) {
      const Json value = step.parameters.value(field.id, Json());
      if (field.shiftsValues && !step.isOff && !value.is_null() && value != field.defaultValue)
        scale.shifts += field.id;
      if (field.id == step.descriptor().channelField) scale.shifts += toString(value);
    }
    if (!step.replacesInput()) return scale;
  }
}

std::optional<NodeId> thresholderFor(const Document& document, NodeId id) {
  std::vector<NodeId> steps = document.stepsOf(document.dataOf(id));
  std::erase_if(steps, [&](NodeId step) {
    return document.at(step).descriptor().findView(ViewKind::thresholds, DataKind::volume) == nullptr;
  });
  if (steps.empty()) return std::nullopt;
  const auto channelOf = [&](NodeId step) { return startOfLine(document, scanOf(document, step)); };
  return std::ranges::max(steps, {}, [&](NodeId step) {
    return std::pair(step == originOf(document, id), channelOf(step) == channelOf(id));
  });
}

std::vector<NodeId> sourcesFor(const Document& document, NodeId step, const Input& input) {
  const NodeId data = document.dataOf(step);
  std::vector<NodeId> sources = orderedSteps(document, data);
  sources.insert(sources.begin(), data);
  std::erase_if(sources, [&](NodeId id) {
    const PortKind kind = voxelKindOf(document, id);
    // Any volume would do as a mask, but a scan that is offered as one only misleads.
    const bool fits = input.takes(kind) && (kind == PortKind::volume) != input.isOfMask();
    const bool needsFeeder = !input.madeBy.empty() && !input.takes(PortKind::mask);
    return input.isFile || !fits || (needsFeeder && document.at(id).analysis != input.madeBy) ||
           ancestorsOf(document, {id}).contains(step);
  });
  return sources;
}

}  // namespace warplens::model
