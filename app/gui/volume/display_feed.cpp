#include "app/gui/volume/display_feed.hpp"

#include "app/project/crop_box.hpp"

namespace warplens::gui {

DisplayFeed::DisplayFeed(Session& session, SourceId volume, VolumeDisplay& display)
    : QObject(&display), session_(&session), volume_(volume), display_(&display) {
  connect(session_, &Session::activated, this, &DisplayFeed::followActivation);
  connect(session_, &Session::viewsRestored, this, [this](SourceId id) {
    if (id == volume_) choose(session_->findStep(volume_, "hysteresis"));
  });
  connect(session_, &Session::preparedChanged, this, [this](SourceId id) {
    if (id != volume_) return;
    display_->setPrepared(session_->prepared(id));
    showCrop();
    showWarning();
  });
  connect(session_, &Session::resultChanged, this, [this](StepId id) {
    if (id == shown_) showOverlay();
  });
  connect(session_, &Session::statusChanged, this, [this](StepId id) {
    if (!isOwn(id)) return;
    showCrop();
    showWarning();
  });
  connect(session_, &Session::stepRemoving, this, [this](StepId id) {
    if (id == shown_) choose(session_->findStep(volume_, "hysteresis"));
  });
  connect(session_, &Session::sourceOpened, this, [this](SourceId id) {
    if (session_->volumeOf(id) != volume_) return;
    objects_ = std::make_unique<ObjectLink>(*session_, id, *display_);
    showOverlay();
  });
  connect(session_, &Session::sourceClosing, this, [this](SourceId id) {
    if (session_->volumeOf(id) == volume_) objects_.reset();
  });
  connect(display_, &VolumeDisplay::cropDragged, this, [this](const Box& box) {
    session_->setParameters(session_->chooseAnalysis(volume_, "prepare"),
                            project::cropParameters(box, display_->whole().shape));
  });
}

void DisplayFeed::followActivation(SourceId source) {
  const std::optional<StepId> step =
      source == volume_ ? session_->activeStep(source) : session_->document().at(source).measuredBy;
  if (!step || !isOwn(*step)) return;
  const std::string& analysis = session_->document().at(*step).analysis;
  if (analysis != "histogram" && analysis != "prepare") choose(step);
  showCrop();
}

void DisplayFeed::choose(std::optional<StepId> step) {
  if (std::exchange(shown_, step) == step) return;
  showOverlay();
  showWarning();
}

// Until a step has its first result, the overlay before it stays.
void DisplayFeed::showOverlay() {
  if (!shown_) return;
  if (objects_) objects_->setShown(session_->document().at(*shown_).analysis == "components");
  const std::shared_ptr<const project::Result> result = session_->state(*shown_).result;
  if (!result) return;
  if (const auto* segmented = std::get_if<project::SegmentationPicture>(&result->picture)) {
    display_->setOverlay({segmented->volume, segmented->masks}, keysOfSegmentation(segmented->parameters));
  } else if (const auto* clustered = std::get_if<project::PhasePicture>(&result->picture)) {
    display_->setOverlay({clustered->volume, clustered->phases}, keysOfPhases(clustered->phases));
  }
}

void DisplayFeed::showCrop() {
  const std::optional<StepId> step = session_->findStep(volume_, "prepare");
  Box box = display_->prepared().box();
  if (step && session_->state(*step).status == StepState::Status::computing) {
    try {
      box = project::cropBoxOf(session_->document().at(*step).parameters, display_->whole().shape);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the step is about to report it.
    }
  }
  display_->setCrop(box, step && step == session_->activeStep(volume_));
}

void DisplayFeed::showWarning() {
  QString warning;
  for (const std::optional<StepId> step : {session_->findStep(volume_, "prepare"), shown_}) {
    if (step && warning.isEmpty()) warning = session_->state(*step).warning();
  }
  display_->setWarning(warning);
}

}  // namespace warplens::gui
