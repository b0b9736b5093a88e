#include "app/gui/plots/step_view.hpp"

#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

StepView::StepView(const QString& name, Workspace& workspace, NodeId step)
    : ViewPanel(name),
      workspace_(&workspace),
      step_(step),
      table_(workspace.table(workspace.document().dataOf(step))),
      channel_(workspace.jobs()) {
  connect(workspace_, &Workspace::statusChanged, this, [this](NodeId id) {
    if (id == step_) showWarning();
  });
  connect(workspace_, &Workspace::resultChanged, this, [this](NodeId id) {
    if (id == step_) refresh();
  });
  if (table_ != nullptr) connect(table_, &LiveTable::selectionChanged, this, &StepView::refresh);
  connect(&channel_, &Channel::cancelled, this, [this] {
    wasCancelled_ = true;
    showWarning();
  });
  connect(&channel_, &Channel::failed, workspace_, &Workspace::failed);
}

void StepView::detach() {
  workspace_->disconnect(this);
  workspace_->session().disconnect(this);
  if (table_ != nullptr) table_->disconnect(this);
  channel_.invalidate();
}

void StepView::forgetCancellation() {
  if (std::exchange(wasCancelled_, false)) showWarning();
}

void StepView::takeFormFromOtherChart() {
  const model::Document& document = workspace_->document();
  const std::optional<NodeId> active = workspace_->activeStep(document.dataOf(step_));
  if (active && document.at(*active).descriptor().isChart()) workspace_->activate(step_);
}

void StepView::showWarning() {
  const NodeState& state = workspace_->state(step_);
  QString warning = warningOf(state);
  if (state.status == Status::failed) {
    // The cause of an earlier step's failure stands beside that step's control.
    warning = table_ != nullptr ? warningOfTable(workspace_->session(), table_->id()) : QString();
    if (warning.isEmpty()) warning = tr("Not updated: %1.").arg(widgets::toQt(state.failure.message));
  }
  setWarning(warning.isEmpty() && wasCancelled_ ? tr("Not updated: counting the selection was cancelled.")
                                                : warning);
}

}  // namespace warplens::gui
