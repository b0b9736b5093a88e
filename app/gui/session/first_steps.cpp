#include "app/gui/session/first_steps.hpp"

#include "app/model/edits.hpp"

namespace warplens::gui {

NodeId addSuggestedStep(model::Document& document, const Workspace& workspace, NodeId data,
                        const std::string& analysis, const Json& changes) {
  const std::map<std::string, Json>& suggestions = workspace.profile(data).suggestions;
  const model::Descriptor& descriptor = model::findAnalysis(analysis);
  Json values = suggestions.contains(analysis) ? suggestions.at(analysis) : Json::object();
  const bool isOfVolume = workspace.table(data) == nullptr;
  // What was suggested for the volume as it was opened may not fit what a later hysteresis reads.
  if (isOfVolume && descriptor.isAddedOnOpening && document.at(data).wasOpened) values = Json::object();
  values.update(changes);
  NodeId focus = workspace.focus(data);
  for (const model::Input& input : descriptor.inputs) {
    if (input.madeBy.empty() || input.takes(model::PortKind::mask)) continue;
    const std::optional<NodeId> feeder = workspace.findStep(data, input.madeBy);
    focus = feeder ? *feeder : addSuggestedStep(document, workspace, data, input.madeBy, Json::object());
  }
  const NodeId step = addStep(document, data, descriptor, values, focus);
  // Pairs are looked at first, and their repeats can be selected only while they are there.
  const bool showsPairs = descriptor.findView(model::ViewKind::pairs, DataKind::table) != nullptr &&
                          values.value("columns", Json()).size() == 2;
  if (descriptor.startsInPlace && !showsPairs && !document.measurerOf(data)) setInPlace(document, step, true);
  if (const LiveTable* table = workspace.table(data))
    pinColumnNames(document, step, ownColumnsOf(&table->info()));
  return step;
}

namespace {

/// A file with a great many, such as a spectrum, would fill the memory; its user adds those that are wanted.
void addOtherChannels(model::Document& document, NodeId data, const model::ResultInfo& file) {
  constexpr Index mostChannels = 8;
  for (const model::Descriptor& analysis : model::catalogue().analyses) {
    if (analysis.channelField.empty() || std::ssize(file.channels) > mostChannels) continue;
    for (Index channel = 0; channel < std::ssize(file.channels); ++channel) {
      if (channel != file.channel) addStep(document, data, analysis, {{analysis.channelField, channel}});
    }
  }
}

}  // namespace

NodeId addFirstSteps(Workspace& workspace, NodeId data, const std::optional<FirstStep>& first) {
  const model::Document before = workspace.document();
  model::Document document = before;
  const model::Profile& profile = workspace.profile(data);
  const DataKind kind = workspace.kindOf(data);
  const auto add = [&](const std::string& analysis, const Json& changes) {
    return addSuggestedStep(document, workspace, data, analysis, changes);
  };

  addOtherChannels(document, data, *workspace.state(data).result);
  std::vector<std::pair<std::string, Json>> wanted;
  if (first && profile.suggestions.contains(first->analysis)) {
    wanted = first->earlier;
    wanted.emplace_back(first->analysis, first->parameters);
  }
  const bool needsRoom =
      document.measurerOf(data) ||
      (!wanted.empty() &&
       model::findAnalysis(wanted.back().first).findView(model::ViewKind::chart, kind) != nullptr);
  NodeId shown = data;
  std::map<std::string, NodeId> added;
  for (const model::Descriptor& analysis : model::catalogue().analyses) {
    if (!analysis.isAddedOnOpening || !analysis.isOfferedFor(kind)) continue;
    const auto asked = std::ranges::find(wanted, analysis.id, &std::pair<std::string, Json>::first);
    shown = added[analysis.id] = add(analysis.id, asked != wanted.end() ? asked->second : Json::object());
    // A second histogram shows that the plots are linked, but a chart or the views of objects need its room.
    const model::View* histogram = analysis.findView(model::ViewKind::histogram, kind);
    if (histogram != nullptr && profile.columnsByInterest.size() > 1 && !needsRoom)
      add(analysis.id, {{histogram->field(model::Role::column), profile.columnsByInterest[1]}});
  }
  for (const auto& [analysis, parameters] : wanted)
    shown = added.contains(analysis) ? added.at(analysis) : add(analysis, parameters);

  workspace.session().amend([&](model::Document& amended) {
    if (!amended.has(data)) return;
    amended.change(data, [](model::Node& node) { node.wasOpened = true; });
    for (const model::Node& node : document.nodes()) {
      if (!before.has(node.id)) amended.put(node);
    }
  });
  return shown;
}

}  // namespace warplens::gui
