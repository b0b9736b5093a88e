#pragma once

#include "app/gui/session/workspace.hpp"
#include "app/gui/support/restorable.hpp"
#include "widgets/chrome/view_panel.hpp"

namespace warplens::gui {

/// It is a view that draws one step, and comes and goes with it.
class StepView : public widgets::ViewPanel, public Restorable {
  Q_OBJECT

 public:
  [[nodiscard]] NodeId step() const { return step_; }
  /// Stops following the workspace, whose step is about to go.
  virtual void detach();

 protected:
  StepView(const QString& name, Workspace& workspace, NodeId step);

  [[nodiscard]] Workspace& workspace() const { return *workspace_; }
  /// It is null for a volume.
  [[nodiscard]] LiveTable* table() const { return table_; }
  /// It asks for what the selected rows add to the picture.
  [[nodiscard]] Channel& channel() { return channel_; }

  /// It is called for each new result and each new selection.
  virtual void refresh() = 0;
  /// Call this when the picture is up to date again.
  void forgetCancellation();
  /// The form follows from one chart to another, but an analysis keeps it while its rows are brushed.
  void takeFormFromOtherChart();

 private:
  void showWarning();

  Workspace* workspace_;
  NodeId step_;
  LiveTable* table_;
  bool wasCancelled_ = false;
  Channel channel_;
};

}  // namespace warplens::gui
