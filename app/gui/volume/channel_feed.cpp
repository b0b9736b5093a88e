#include "app/gui/volume/channel_feed.hpp"

#include "app/gui/session/volume_edits.hpp"

namespace warplens::gui {
namespace {

/// The stains of nuclei are blue by custom. Green and magenta come first, since any colour vision tells them
/// apart.
QRgb colorOfChannel(const QString& name, std::size_t place) {
  constexpr std::array<std::pair<const char*, QRgb>, 5> named{{{"red", 0xff0000},
                                                               {"green", 0x00ff00},
                                                               {"blue", 0x0000ff},
                                                               {"DAPI", 0x2f7bff},
                                                               {"Hoechst", 0x2f7bff}}};
  constexpr std::array<QRgb, 5> colors{0x00ff00, 0xff00ff, 0xffd000, 0x00e0e0, 0xff5020};
  const auto* found = std::ranges::find_if(
      named, [&](const auto& entry) { return name.startsWith(entry.first, Qt::CaseInsensitive); });
  return found != named.end() ? found->second : colors.at(place % colors.size());
}

}  // namespace

ChannelFeed::ChannelFeed(Workspace& workspace, NodeId volume, VolumeDisplay& display)
    : QObject(&display),
      workspace_(&workspace),
      volume_(volume),
      display_(&display),
      ofStep_(volume),
      chosen_(volume),
      shown_{volume},
      known_{{shown_, {display.contrast(), display.settings().window}}},
      asking_(workspace.jobs()) {
  connect(workspace_, &Workspace::activated, this, [this](NodeId id) { followStep(id, true); });
  connect(workspace_, &Workspace::statesChanged, this, &ChannelFeed::follow);
  connect(&workspace.session(), &Session::documentChanged, this, &ChannelFeed::follow);
  connect(workspace_, &Workspace::parametersChanged, this, [this](NodeId id) {
    if (id == workspace_->activeStep(volume_)) followStep(volume_, false);
  });
  // The window that a project has saved is for the values that were shown then.
  connect(workspace_, &Workspace::viewsRestored, this, [this](NodeId id) {
    if (id != volume_) return;
    const Interval saved = display_->settings().window;
    known_.at(shown_).window = display_->contrast().window;
    followStep(id, true);
    known_[shown_ = scaleOf(chosen_)] = {display_->contrast(), saved};
    display_->set(&VolumeDisplay::Settings::window, saved);
  });
  connect(display_, &VolumeDisplay::channelChosen, this, [this](int place) {
    if (place < std::ssize(channels())) workspace_->focusOnChannel(chosen_ = channels()[place]);
    follow();
  });
  connect(display_, &VolumeDisplay::settingsChanged, this, [this] {
    if (std::exchange(known_.at(shown_).window, display_->settings().window) != display_->settings().window)
      follow();
  });
}

std::vector<NodeId> ChannelFeed::channels() const {
  std::vector<NodeId> found{volume_};
  std::ranges::copy_if(workspace_->document().stepsOf(volume_), std::back_inserter(found), [this](NodeId id) {
    return !workspace_->document().at(id).descriptor().channelField.empty() && workspace_->state(id).result;
  });
  return found;
}

NodeId ChannelFeed::latestOf(NodeId channel) const {
  NodeId version = workspace_->document().currentVersionOf(channel);
  while (version != channel && !workspace_->state(version).result)
    version = workspace_->document().at(version).data().node;
  return version;
}

ChannelFeed::Scale ChannelFeed::scaleOf(NodeId channel) const {
  return valueScaleOf(workspace_->document(), workspace_->document().currentVersionOf(channel));
}

void ChannelFeed::followStep(NodeId source, bool insists) {
  const model::Document& document = workspace_->document();
  const std::optional<NodeId> step =
      source == volume_ ? workspace_->activeStep(source) : document.measurerOf(source);
  if (!step || !document.shows(*step) || document.dataOf(*step) != volume_) return;
  const NodeId channel = startOfLine(document, scanOf(document, *step));
  if (std::exchange(ofStep_, channel) != channel || insists) chosen_ = channel;
  follow();
}

void ChannelFeed::follow() {
  if (!workspace_->document().shows(volume_) || !workspace_->isOpen(volume_)) return;
  if (!workspace_->document().shows(chosen_)) chosen_ = volume_;
  const std::vector<NodeId> all = channels();
  const NodeId channel = std::ranges::count(all, chosen_) > 0 ? chosen_ : volume_;
  const NodeId node = latestOf(channel);
  const std::shared_ptr<const model::ResultInfo> result = workspace_->state(node).result;
  if (!result || !result->volume) return;
  if (node != display_->node() || result->volume->key != display_->volume().key)
    display_->setVolume({node, *result->volume});

  std::vector<VolumeDisplay::FileChannel> listed;
  for (const NodeId one : all) {
    const auto known = known_.find(scaleOf(one));
    if (known == known_.end()) findContrast(one);
    const QString name = nameOfVoxels(*workspace_, one);
    listed.push_back({latestOf(one),
                      name,
                      {known != known_.end() ? known->second.window : Interval{0, infinity},
                       colorOfChannel(name, listed.size())}});
  }
  display_->setChannels(listed.size() > 1 ? listed : decltype(listed)());
  const Scale scale = scaleOf(channel);
  if (channel == chosen_ && known_.contains(scale) && std::exchange(shown_, scale) != scale)
    display_->setContrast(known_.at(scale).automatic, known_.at(scale).window);
}

void ChannelFeed::findContrast(NodeId channel) {
  const NodeId node = latestOf(channel);
  const auto isComputing = [this](NodeId id) { return workspace_->state(id).status == Status::computing; };
  if (asking_.isBusy() || workspace_->state(node).status != Status::ready ||
      std::ranges::any_of(workspace_->document().versionsOf(channel), isComputing))
    return;
  asking_.ask(tr("Choosing the contrast"), model::ContrastQuery{node},
              [this, scale = scaleOf(channel)](const model::Contrast& found) {
                known_.try_emplace(scale, found, found.window);
                workspace_->jobs().inNextTurn(this, [this] { follow(); });
              });
}

}  // namespace warplens::gui
