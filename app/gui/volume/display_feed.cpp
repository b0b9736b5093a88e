#include "app/gui/volume/display_feed.hpp"

#include "app/model/crop_box.hpp"

namespace warplens::gui {

using model::ViewKind;

DisplayFeed::DisplayFeed(Workspace& workspace, NodeId volume, VolumeDisplay& display)
    : QObject(&display), workspace_(&workspace), volume_(volume), display_(&display) {
  connect(workspace_, &Workspace::activated, this, &DisplayFeed::followActivation);
  connect(workspace_, &Workspace::viewsRestored, this, [this](NodeId id) {
    if (id == volume_) choose(firstWith(ViewKind::thresholds));
  });
  connect(workspace_, &Workspace::volumeChanged, this, [this](NodeId id) {
    if (id != volume_) return;
    display_->setVolume(workspace_->volume(id));
    showCrop();
    showWarning();
  });
  connect(workspace_, &Workspace::resultChanged, this, [this](NodeId id) {
    if (id == shown_) showOverlay();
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
    if (workspace_->document().objectsOf(volume_) != id) return;
    objects_ = std::make_unique<ObjectLink>(*workspace_, id, *display_);
    showOverlay();
  });
  connect(workspace_, &Workspace::dataClosing, this, [this](NodeId id) {
    if (workspace_->document().objectsOf(volume_) == id) objects_.reset();
  });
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
  if (viewOf(*step, ViewKind::overlay) != nullptr) choose(step);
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
  if (objects_) objects_->setShown(workspace_->document().at(*shown_).descriptor().objectTable() != nullptr);
  const std::shared_ptr<const model::ResultInfo> result = workspace_->state(*shown_).result;
  if (!result) return;
  const model::OverlaySpec spec{model::Port{*shown_, viewOf(*shown_, ViewKind::overlay)->output}};
  if (const auto* segmentation = std::get_if<model::SegmentationData>(&result->view)) {
    display_->setOverlay(spec, keysOfSegmentation(*segmentation));
  } else if (const auto* phases = std::get_if<model::PhaseData>(&result->view)) {
    display_->setOverlay(spec, keysOfPhases(*phases));
  }
}

void DisplayFeed::dragCrop(const Box& box) {
  const NodeId step =
      workspace_->chooseAnalysis(volume_, model::analysisWithView(ViewKind::crop, DataKind::volume).id);
  workspace_->session().setParameters(
      step, cropParameters(*viewOf(step, ViewKind::crop), box, display_->volume().shape));
}

void DisplayFeed::showCrop() {
  const std::optional<NodeId> step = firstWith(ViewKind::crop);
  Box box = display_->volume().box;
  if (step && workspace_->state(*step).status == Status::computing) {
    try {
      box = cropBoxOf(*viewOf(*step, ViewKind::crop), workspace_->document().at(*step).parameters,
                      display_->volume().shape);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the step is about to report it.
    }
  }
  display_->setCrop(box, step && step == workspace_->activeStep(volume_));
}

void DisplayFeed::showWarning() {
  QString warning = warningOf(workspace_->state(workspace_->document().currentVersionOf(volume_)));
  if (warning.isEmpty() && shown_) warning = warningOf(workspace_->state(*shown_));
  display_->setWarning(warning);
}

}  // namespace warplens::gui
