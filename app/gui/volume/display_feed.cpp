#include "app/gui/volume/display_feed.hpp"

#include "app/model/crop_box.hpp"
#include "app/model/lines.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

using model::ViewKind;

namespace {

PaintKeys keysOf(const model::ViewData& view) {
  if (const auto* segmentation = std::get_if<model::SegmentationData>(&view))
    return keysOfSegmentation(*segmentation);
  if (const auto* phases = std::get_if<model::PhaseData>(&view)) return keysOfPhases(*phases);
  if (const auto* mask = std::get_if<model::MaskData>(&view)) return keysOfMask(*mask);
  if (const auto* map = std::get_if<model::MapData>(&view))
    return keysOfRamp(widgets::toQt(map->values.title), map->range, map->range);
  return std::holds_alternative<model::RegionData>(view) ? keysOfRegion() : keysOfObjects(nullptr, false);
}

}  // namespace

DisplayFeed::DisplayFeed(Workspace& workspace, NodeId volume, VolumeDisplay& display)
    : QObject(&display), workspace_(&workspace), volume_(volume), display_(&display) {
  connect(workspace_, &Workspace::activated, this, &DisplayFeed::followActivation);
  connect(workspace_, &Workspace::viewsRestored, this, [this](NodeId id) {
    if (id == volume_) choose(firstWith(ViewKind::thresholds));
  });
  connect(display_, &VolumeDisplay::volumeChanged, this, [this] {
    showCrop();
    showWarning();
  });
  connect(workspace_, &Workspace::resultChanged, this, [this](NodeId id) {
    // The overlay may still be that of an earlier step, while the chosen one has no result.
    if (id == shown_) {
      showOverlay();
    } else if (const std::optional<model::Port>& port = display_->overlay().port; port && port->node == id) {
      emit display_->overlayChanged();
    }
  });
  connect(workspace_, &Workspace::parametersChanged, this, [this](NodeId id) {
    if (id == shown_ && workspace_->document().at(id).isOff) choose(firstWith(ViewKind::thresholds));
    if (id == workspace_->activeStep(volume_)) followActivation(volume_);
  });
  connect(workspace_, &Workspace::statusChanged, this, [this](NodeId id) {
    if (workspace_->document().dataOf(id) != volume_) return;
    showCrop();
    showWarning();
  });
  connect(workspace_, &Workspace::stepRemoving, this, [this](NodeId id) {
    if (id == shown_) choose(firstWith(ViewKind::thresholds, id));
  });
  connect(workspace_, &Workspace::dataOpened, this, [this](NodeId id) {
    const std::optional<NodeId> step = workspace_->document().measurerOf(id);
    if (!step || workspace_->document().dataOf(*step) != volume_) return;
    objects_[id] = std::make_unique<ObjectLink>(*workspace_, id, *display_);
    showOverlay();
  });
  connect(workspace_, &Workspace::dataClosing, this, [this](NodeId id) { objects_.erase(id); });
  connect(display_, &VolumeDisplay::cropDragged, this, &DisplayFeed::dragCrop);
}

const model::View* DisplayFeed::viewOf(NodeId step, ViewKind kind) const {
  return workspace_->document().at(step).descriptor().findView(kind, DataKind::volume);
}

std::optional<NodeId> DisplayFeed::firstWith(ViewKind kind, std::optional<NodeId> other) const {
  for (const NodeId step : workspace_->document().stepsOf(volume_)) {
    if (step != other && viewOf(step, kind) != nullptr) return step;
  }
  return std::nullopt;
}

void DisplayFeed::followActivation(NodeId source) {
  const model::Document& document = workspace_->document();
  const std::optional<NodeId> step =
      source == volume_ ? workspace_->activeStep(source) : document.measurerOf(source);
  if (!step || document.dataOf(*step) != volume_) return;
  const auto hasOverlay = [&](NodeId id) {
    return viewOf(id, ViewKind::overlay) != nullptr && document.shows(id) && !document.at(id).isOff;
  };
  if (const std::optional<NodeId> nearest = findAlongMasks(document, *step, hasOverlay)) choose(nearest);
  if (!shown_) choose(firstWith(ViewKind::thresholds));
  showCrop();
}

void DisplayFeed::choose(std::optional<NodeId> step) {
  if (std::exchange(shown_, step) == step) return;
  if (!step) display_->setOverlay({}, {});
  showOverlay();
  showWarning();
}

// Until a step has its first result, the overlay before it stays.
void DisplayFeed::showOverlay() {
  if (!shown_) return;
  const std::optional<NodeId> table = workspace_->document().objectsOf(*shown_);
  for (const auto& [id, link] : objects_) link->setShown(id == table);
  const std::shared_ptr<const model::ResultInfo> result = workspace_->state(*shown_).result;
  if (!result || table) return;
  model::OverlaySpec spec{.port = model::Port{*shown_, viewOf(*shown_, ViewKind::overlay)->output},
                          .palette = objectPalette(false)};
  if (const auto* map = std::get_if<model::MapData>(&result->view)) spec.range = map->range;
  display_->setOverlay(spec, keysOf(result->view));
}

void DisplayFeed::dragCrop(const Box& box) {
  const NodeId step =
      workspace_->chooseAnalysis(volume_, model::analysisWithView(ViewKind::crop, DataKind::volume).id);
  workspace_->session().setParameters(
      step, cropParameters(*viewOf(step, ViewKind::crop), box, display_->volume().shape));
}

void DisplayFeed::showCrop() {
  std::optional<NodeId> step = workspace_->activeStep(volume_);
  if (!step || !workspace_->document().shows(*step) || viewOf(*step, ViewKind::crop) == nullptr)
    step = firstWith(ViewKind::crop);
  Box box = display_->volume().box;
  if (step && workspace_->state(*step).status == Status::computing) {
    try {
      box = cropBoxOf(*viewOf(*step, ViewKind::crop), workspace_->document().at(*step).parameters,
                      display_->volume().shape);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the step is about to report it.
    }
  }
  const bool isEdited = step && step == workspace_->activeStep(volume_);
  // Objects that were found in a crop of another channel would look missed outside it.
  if (!isEdited && shown_ && workspace_->document().shows(*shown_)) {
    const NodeId scan = scanOf(workspace_->document(), originOf(workspace_->document(), *shown_));
    const auto& found = workspace_->state(scan).result;
    const std::optional<model::VolumeInfo> volume = found ? found->volume : std::nullopt;
    if (const Box both = volume ? intersection(box, volume->box) : box; voxelCount(both.shape) > 0)
      box = both;
  }
  display_->setCrop(box, isEdited);
}

void DisplayFeed::showWarning() {
  QString warning = warningOf(workspace_->state(workspace_->document().currentVersionOf(volume_)));
  if (warning.isEmpty() && shown_) warning = warningOf(workspace_->state(*shown_));
  display_->setWarning(warning);
}

}  // namespace warplens::gui
