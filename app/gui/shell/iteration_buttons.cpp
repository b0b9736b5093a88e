#include "app/gui/shell/iteration_buttons.hpp"

#include <QBoxLayout>
#include <QPushButton>

#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

IterationButtons::IterationButtons(Session& session, StepId step, QWidget* parent)
    : QWidget(parent), session_(&session), step_(step) {
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(4);
  const auto addButton = [&](const QString& text, const QString& help, const auto& act) {
    auto* button = widgets::withRole(new QPushButton(text), "small");
    button->setToolTip(help);
    connect(button, &QPushButton::clicked, this, act);
    layout->addWidget(button);
    return button;
  };
  stop_ = addButton(tr("Stop and keep"), tr("End after this iteration, with its clusters as the result"),
                    [this] { session_->step(step_).stopAndKeep(); });
  next_ = addButton(tr("Step"), tr("Do one more iteration; after a finished run, its first"),
                    [this] { takeStep(); });
  finish_ = addButton(tr("Finish"), tr("Run every try to its end"),
                      [this] { session_->setParameters(step_, {{"stop-at", nullptr}}); });
}

void IterationButtons::refresh() {
  const StepState& state = session_->state(step_);
  const Json& parameters = session_->document().at(step_).parameters;
  const bool iterates = parameters["centers"].is_null();
  const bool paused = !parameters["stop-at"].is_null();
  stop_->setEnabled(iterates && state.status == StepState::Status::computing);
  next_->setEnabled(iterates && state.result &&
                    (state.status == StepState::Status::ready || (paused && state.isOnTrack())));
  finish_->setEnabled(paused);
}

void IterationButtons::takeStep() {
  const StepState& state = session_->state(step_);
  const Json& parameters = session_->document().at(step_).parameters;
  const Json& paused = parameters["stop-at"];
  const auto& clusters = std::get<project::ClusterPicture>(state.result->picture);
  const bool ended = state.status == StepState::Status::ready &&
                     (clusters.converged || clusters.clustering.iterations() >= parameters["max-iterations"]);
  if (paused.is_null()) {
    session_->setParameters(step_, {{"stop-at", {clusters.clustering.start, 1}}});
  } else {
    session_->setParameters(step_, {{"stop-at", {paused[0], ended ? 1 : paused[1].get<int>() + 1}}});
  }
}

}  // namespace warplens::gui
