#include "app/gui/shell/iteration_buttons.hpp"

#include <QBoxLayout>
#include <QPushButton>

#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

IterationButtons::IterationButtons(Workspace& workspace, NodeId step, const model::View& view,
                                   QWidget* parent)
    : QWidget(parent), workspace_(&workspace), step_(step), view_(&view) {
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
  stop_ = addButton(tr("Stop and keep"), tr("End after this iteration, with what it has as the result"),
                    [this] { workspace_->jobs().engine().stopAndKeep(step_); });
  next_ = addButton(tr("Iterate"), tr("Do one iteration. A run that has finished starts again"),
                    [this] { takeStep(); });
  finish_ = addButton(tr("Finish"), tr("Run to the end"), [this] { pauseAt(nullptr); });
  if (!view.fields.contains(model::Role::limit)) next_->hide();
}

void IterationButtons::refresh() {
  const NodeState& state = workspace_->state(step_);
  const Json& parameters = workspace_->document().at(step_).parameters;
  const bool iterates =
      !state.result || std::ranges::count(state.result->unused, view_->field(model::Role::pause)) == 0;
  const bool paused = !parameters[view_->field(model::Role::pause)].is_null();
  stop_->setEnabled(iterates && state.status == Status::computing &&
                    (!next_->isHidden() || (state.result && state.result->isPreview)));
  next_->setEnabled(iterates && state.result &&
                    (state.status == Status::ready || (paused && state.isOnTrack())));
  finish_->setEnabled(paused);
}

void IterationButtons::takeStep() {
  const NodeState& state = workspace_->state(step_);
  const Json& parameters = workspace_->document().at(step_).parameters;
  const Json& paused = parameters[view_->field(model::Role::pause)];
  const auto& clusters = std::get<model::ClusterData>(state.result->view);
  const bool ended =
      state.status == Status::ready &&
      (clusters.converged || clusters.history.size() >= parameters[view_->field(model::Role::limit)]);
  pauseAt(paused.is_null() ? Json{clusters.start, 1} : Json{paused[0], ended ? 1 : paused[1].get<int>() + 1});
}

void IterationButtons::pauseAt(const Json& moment) {
  workspace_->session().setParameters(step_, {{view_->field(model::Role::pause), moment}});
}

}  // namespace warplens::gui
