#include "app/model/wiring.hpp"

#include "app/model/chain.hpp"

namespace warplens::model {
namespace {

Purpose purposeOf(const Document& document, NodeId id) {
  return document.at(id).descriptor().purpose;
}

/// Gives the end of the newest line for that purpose which is on, and has nothing to do with `other`.
std::optional<NodeId> newestLine(const Document& document, NodeId data, Purpose purpose,
                                 std::optional<NodeId> other = {}) {
  const std::vector<NodeId> steps = document.stepsOf(data);
  for (const NodeId step : steps | std::views::reverse) {
    if (purposeOf(document, step) != purpose || document.at(step).isOff) continue;
    const NodeId end = endOfLine(document, step);
    if (!other ||
        !(ancestorsOf(document, {*other}).contains(step) || ancestorsOf(document, {end}).contains(*other)))
      return end;
  }
  return std::nullopt;
}

/// A region is taken as the mask only if the user has begun to mend it.
std::optional<NodeId> maskFor(const Document& document, const Descriptor& analysis, NodeId focus) {
  const bool makesMask = continuesLine(analysis) && analysis.outputs.front().kind == PortKind::mask;
  NodeId start = originOf(document, focus);
  const Purpose purpose = purposeOf(document, start);
  const bool fits =
      purpose == Purpose::segment || (makesMask && purpose == Purpose::region && start != focus);
  if (!fits || !document.shows(start)) {
    const std::optional<NodeId> newest = newestLine(document, document.dataOf(focus), Purpose::segment);
    if (!newest) return std::nullopt;
    start = startOfLine(document, *newest);
  }
  return endOfLine(document, start, makesMask);
}

/// Lets `change` alter each step of that data which the step is not made from.
void changeLaterSteps(Document& document, NodeId step, const std::function<void(Node&)>& change) {
  const std::set<NodeId> earlier = ancestorsOf(document, {step});
  for (const Document before = document; const Node& node : before.nodes()) {
    if (!node.isData() && before.dataOf(node.id) == before.dataOf(step) && !earlier.contains(node.id))
      document.change(node.id, change);
  }
}

bool isOfRegion(const Document& document, NodeId id) {
  return purposeOf(document, startOfLine(document, id)) == Purpose::region;
}

void setData(Document& document, NodeId step, NodeId source) {
  leaveLine(document, step);
  document.change(step, [&](Node& node) { node.inputs[dataInput] = {source}; });
}

}  // namespace

std::map<std::string, Port> defaultInputs(const Document& document, const Descriptor& analysis,
                                          NodeId focus) {
  const NodeId data = document.dataOf(focus);
  const std::optional<NodeId> mask = maskFor(document, analysis, focus);
  // The other channels take their crop and voxel size from the first.
  const NodeId channel = analysis.channelField.empty()
                             ? startOfLine(document, scanOf(document, originOf(document, focus)))
                             : data;
  const NodeId version = document.currentVersionOf(channel);

  std::map<std::string, Port> inputs;
  for (const Input& input : analysis.inputs) {
    const bool isFed = document.at(focus).analysis == input.madeBy && !input.takes(PortKind::mask);
    if (isFed) inputs[input.id] = {focus};
    if (input.isOptional() || (!input.madeBy.empty() && !(mask && input.takes(PortKind::mask)))) continue;
    NodeId source = input.isOfMask() ? mask.value_or(version) : version;
    if (input.isOfMask() && &input != maskInputOf(analysis)) {
      source = newestLine(document, data, Purpose::segment, source)
                   .value_or(newestLine(document, data, Purpose::region).value_or(source));
    }
    inputs[input.id] = {source};
  }
  const std::optional<NodeId> region = newestLine(document, data, Purpose::region);
  if (region && takesRegionItself(analysis)) inputs[regionInput] = {*region};
  return inputs;
}

bool isAtFocus(const Document& document, NodeId step, NodeId focus) {
  const Descriptor& analysis = document.at(step).descriptor();
  const std::map<std::string, Port> usual = defaultInputs(document, analysis, focus);
  const Input* mask = maskInputOf(analysis);
  const std::string input = mask != nullptr ? mask->id : dataInput;
  return analysis.isChart() || !usual.contains(input) ||
         startOfLine(document, usual.at(input).node) ==
             startOfLine(document, document.at(step).inputs.at(input).node);
}

void joinLine(Document& document, NodeId step) {
  const Node joined = document.at(step);
  const bool isRegion = isOfRegion(document, step);
  // A hidden step stays as it was when a table was made from it.
  const auto changeShownSteps = [&](const auto& change) {
    changeLaterSteps(document, step, [&](Node& node) {
      if (!node.isHidden) change(node);
    });
  };
  if (continuesLine(joined.descriptor())) {
    changeShownSteps([&](Node& node) {
      for (auto& [input, port] : node.inputs) {
        if (port == joined.data() && (isRegion || input != regionInput)) port = {step};
      }
    });
  } else if (isRegion) {
    changeShownSteps([&](Node& node) {
      const bool hasOwnMask =
          node.inputs.contains(regionInput) && !isOfRegion(document, node.inputs.at(regionInput).node);
      if (takesRegionItself(node.descriptor()) && !hasOwnMask) node.inputs[regionInput] = {step};
    });
  }
}

void leaveLine(Document& document, NodeId step) {
  const Node left = document.at(step);
  const Purpose purpose = left.descriptor().purpose;
  std::optional<NodeId> heir;
  if (continuesLine(left.descriptor())) {
    heir = left.data().node;
  } else if (purpose == Purpose::region || purpose == Purpose::segment) {
    heir = newestLine(document, document.dataOf(step), purpose, step);
  }
  const std::set<NodeId> beforeHeir = heir ? ancestorsOf(document, {*heir}) : std::set<NodeId>();
  const Document before = document;
  changeLaterSteps(document, step, [&](Node& node) {
    for (const auto& [input, port] : before.at(node.id).inputs) {
      const bool isOptional = node.descriptor().findInput(input)->isOptional();
      const bool readsIt = port == Port{step} || (isOptional && startOfLine(before, port.node) == step);
      if (!readsIt) continue;
      const bool passesOn = continuesLine(left.descriptor()) || isOptional == (purpose == Purpose::region);
      if (heir && passesOn && !beforeHeir.contains(node.id)) {
        node.inputs[input] = {*heir};
      } else if (isOptional) {
        node.inputs.erase(input);
      }
    }
  });
}

void setSource(Document& document, NodeId step, const std::string& input, std::optional<NodeId> source) {
  if (source && input == dataInput && continuesLine(document.at(step).descriptor())) {
    if (document.at(step).data().node == source) return;
    const bool isEnd = endOfLine(document, *source) == source;
    setData(document, step, *source);
    if (isEnd) joinLine(document, step);
    return;
  }
  document.change(step, [&](Node& node) {
    node.inputs.erase(input);
    if (source) node.inputs[input] = {*source};
  });
}

void insertAfter(Document& document, NodeId step, NodeId source) {
  setData(document, step, source);
  joinLine(document, step);
}

void insertBefore(Document& document, NodeId step, NodeId next) {
  const Descriptor& own = document.at(step).descriptor();
  const Descriptor& other = document.at(next).descriptor();
  if (continuesLine(own) && continuesLine(other) && own.purpose == other.purpose &&
      document.at(next).data() != Port{step})
    insertAfter(document, step, document.at(next).data().node);
}

void forgetValues(Document& document, NodeId step) {
  constexpr std::array roles{Role::low, Role::high, Role::limit, Role::range};
  document.change(step, [&](Node& node) {
    for (const View& view : node.descriptor().views) {
      for (const auto& [role, field] : view.fields) {
        if (view.onlyFor != DataKind::table && std::ranges::count(roles, role) > 0)
          node.parameters[field] = nullptr;
      }
    }
  });
}

void forgetShiftedValues(const Document& before, Document& document) {
  for (const Node& old : before.nodes()) {
    if (old.isData() || !document.has(old.id) || !old.descriptor().takes(DataKind::volume) ||
        maskInputOf(old.descriptor()) != nullptr)
      continue;
    if (valueScaleOf(before, old.data().node) != valueScaleOf(document, document.at(old.id).data().node))
      forgetValues(document, old.id);
  }
}

}  // namespace warplens::model
