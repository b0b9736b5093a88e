#include "app/model/wiring.hpp"

#include "app/model/chain.hpp"

namespace warplens::model {
namespace {

const Input* maskInputOf(const Descriptor& analysis) {
  const auto found = std::ranges::find_if(analysis.inputs, [](const Input& input) {
    return input.isOfMask() && !input.isOptional() && !input.isFile;
  });
  return found != analysis.inputs.end() ? &*found : nullptr;
}

/// Goes back along the masks that a step reads, to the first step that passes the test.
template <class Test>
std::optional<NodeId> findBehind(const Document& document, NodeId id, const Test& test) {
  while (!test(document.at(id).descriptor())) {
    const Input* input = maskInputOf(document.at(id).descriptor());
    if (input == nullptr) return std::nullopt;
    id = document.at(id).inputs.at(input->id).node;
  }
  return id;
}

std::vector<NodeId> stepsFor(const Document& document, NodeId data, Purpose purpose) {
  std::vector<NodeId> steps = document.stepsOf(data);
  std::erase_if(steps, [&](NodeId id) { return document.at(id).descriptor().purpose != purpose; });
  return steps;
}

/// A step that would lose the objects' labels goes before those that make them.
NodeId endOfLine(const Document& document, NodeId id, bool stopsAtLabels = false) {
  for (const NodeId step : document.stepsOf(document.dataOf(id))) {
    const Node& node = document.at(step);
    if (continuesLine(node.descriptor()) && node.data() == Port{id} &&
        !(stopsAtLabels && voxelKindOf(document, step) == PortKind::labels))
      return endOfLine(document, step, stopsAtLabels);
  }
  return id;
}

std::optional<NodeId> segmenterFor(const Document& document, NodeId focus) {
  const auto found =
      findBehind(document, focus, [](const Descriptor& one) { return one.purpose == Purpose::segment; });
  const std::vector<NodeId> all = stepsFor(document, document.dataOf(focus), Purpose::segment);
  return (found && document.shows(*found)) || all.empty() ? found : all.back();
}

/// Gives the latest mask that has nothing to do with `first`, or else that one.
NodeId secondMaskFor(const Document& document, NodeId first) {
  const std::set<NodeId> used = ancestorsOf(document, {first});
  for (const Purpose purpose : {Purpose::segment, Purpose::region}) {
    const std::vector<NodeId> steps = stepsFor(document, document.dataOf(first), purpose);
    for (const NodeId step : steps | std::views::reverse) {
      if (!used.contains(step)) return endOfLine(document, step);
    }
  }
  return first;
}

/// Lets `change` alter each step of that data which the step is not made from.
void changeLaterSteps(Document& document, NodeId step, const std::function<void(Node&)>& change) {
  const std::set<NodeId> earlier = ancestorsOf(document, {step});
  for (const Document before = document; const Node& node : before.nodes()) {
    if (!node.isData() && before.dataOf(node.id) == before.dataOf(step) && !earlier.contains(node.id))
      document.change(node.id, change);
  }
}

void redirectLaterSteps(Document& document, NodeId step, const Port& from, const Port& to) {
  changeLaterSteps(document, step,
                   [&](Node& node) { std::ranges::replace(node.inputs | std::views::values, from, to); });
}

}  // namespace

PortKind voxelKindOf(const Document& document, NodeId id) {
  return kindOfPort(document, {id}, DataKind::volume).value_or(PortKind::table);
}

bool continuesLine(const Descriptor& analysis) {
  return analysis.purpose == Purpose::refine || (analysis.replacesInput && !analysis.takes(DataKind::table));
}

bool takesRegionItself(const Descriptor& analysis) {
  return analysis.findInput(regionInput) != nullptr && maskInputOf(analysis) == nullptr;
}

NodeId scanOf(const Document& document, NodeId id) {
  while (!document.at(id).isData() && document.at(id).descriptor().purpose != Purpose::prepare)
    id = document.at(id).data().node;
  return id;
}

std::optional<NodeId> thresholderFor(const Document& document, NodeId id) {
  const auto hasThresholds = [](const Descriptor& one) {
    return one.findView(ViewKind::thresholds, DataKind::volume) != nullptr;
  };
  if (const auto found = findBehind(document, id, hasThresholds); found && document.shows(*found))
    return found;
  std::optional<NodeId> found;
  for (const NodeId step : document.stepsOf(document.dataOf(id))) {
    if (!hasThresholds(document.at(step).descriptor())) continue;
    if (scanOf(document, step) == endOfLine(document, scanOf(document, id))) return step;
    if (!found) found = step;
  }
  return found;
}

std::map<std::string, Port> defaultInputs(const Document& document, const Descriptor& analysis,
                                          NodeId focus) {
  const NodeId data = document.dataOf(focus);
  const bool isOfOneScan = !analysis.takes(DataKind::table) && analysis.channelField.empty();
  const NodeId scan = endOfLine(document, scanOf(document, focus));
  const bool isOfOtherChannel = std::ranges::count(document.versionsOf(data), scan) == 0;
  const Port grey{isOfOneScan || (isOfOtherChannel && analysis.channelField.empty())
                      ? scan
                      : document.currentVersionOf(data)};
  const std::optional<NodeId> segmenter = segmenterFor(document, focus);
  const bool losesLabels = continuesLine(analysis) && analysis.outputs.front().kind == PortKind::mask;
  const Port mask{segmenter ? endOfLine(document, *segmenter, losesLabels) : grey.node};

  std::map<std::string, Port> inputs;
  for (const Input& input : analysis.inputs) {
    if (input.isOptional() || (!input.madeBy.empty() && !(segmenter && input.takes(PortKind::mask))))
      continue;
    inputs[input.id] = input.isOfMask() ? mask : grey;
    if (input.isOfMask() && &input != maskInputOf(analysis))
      inputs[input.id] = {secondMaskFor(document, mask.node)};
  }
  const std::vector<NodeId> regions = stepsFor(document, data, Purpose::region);
  if (takesRegionItself(analysis) && !regions.empty())
    inputs[regionInput] = {endOfLine(document, regions.back())};
  return inputs;
}

void joinLine(Document& document, NodeId step) {
  const Node joined = document.at(step);
  if (continuesLine(joined.descriptor())) redirectLaterSteps(document, step, joined.data(), {step});
  if (joined.descriptor().purpose != Purpose::region) return;
  changeLaterSteps(document, step, [&](Node& node) {
    if (takesRegionItself(node.descriptor())) node.inputs[regionInput] = {step};
  });
}

void leaveLine(Document& document, NodeId step) {
  const Node left = document.at(step);
  if (continuesLine(left.descriptor())) {
    redirectLaterSteps(document, step, {step}, left.data());
    return;
  }
  const NodeId end = endOfLine(document, step);
  changeLaterSteps(document, step, [&](Node& node) {
    std::erase_if(node.inputs, [&](const auto& entry) {
      return node.descriptor().findInput(entry.first)->isOptional() &&
             (entry.second == Port{step} || entry.second == Port{end});
    });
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
    return input.isFile || !fits || ancestorsOf(document, {id}).contains(step);
  });
  return sources;
}

void setSource(Document& document, NodeId step, const std::string& input, std::optional<NodeId> source) {
  const bool moves = input == dataInput && continuesLine(document.at(step).descriptor());
  if (moves) leaveLine(document, step);
  document.change(step, [&](Node& node) {
    if (source) {
      node.inputs[input] = {*source};
    } else {
      node.inputs.erase(input);
    }
  });
  if (moves) joinLine(document, step);
}

void insertBefore(Document& document, NodeId step, NodeId next) {
  const Descriptor& own = document.at(step).descriptor();
  const Descriptor& other = document.at(next).descriptor();
  if (continuesLine(own) && continuesLine(other) && own.purpose == other.purpose &&
      document.at(next).data() != Port{step})
    setSource(document, step, dataInput, document.at(next).data().node);
}

}  // namespace warplens::model
