#pragma once

#include "app/gui/jobs/coarseness.hpp"
#include "app/gui/session/workspace.hpp"
#include "app/gui/volume/volume_panel.hpp"
#include "widgets/volume/slice_layout.hpp"

class QLabel;
class QSlider;

namespace warplens::gui {

/// Feeds a SliceView from a volume and an overlay that stay in the engine.
class SlicePanel : public VolumePanel {
  Q_OBJECT

 public:
  SlicePanel(Workspace& workspace, VolumeDisplay& display, const widgets::SliceLayout& layout);

  [[nodiscard]] Json state() const override;
  void restore(const Json& state) override;

  /// The axis that it steps along.
  [[nodiscard]] int normal() const { return layout_.plane.normal(); }
  using VolumePanel::display;

 protected:
  [[nodiscard]] std::vector<widgets::Legend::Entry> legendEntries() const override;
  void refresh() override;

 private:
  /// What the values on a slice depend on.
  struct Wanted {
    model::Key volume = 0;
    Index position = 0;
    Projection projection = Projection::none;
    std::vector<NodeId> blended;

    bool operator==(const Wanted&) const = default;
  };
  void linkView();
  [[nodiscard]] Wanted wanted() const;
  void followDisplay();
  void showLook();
  void showSlice(model::SliceAnswer answer, const PaintKeys& keys);

  widgets::SliceLayout layout_;
  Wanted asked_;
  /// It is the key of the values that the view has, so that dragging a threshold fetches only the paints.
  std::optional<model::Key> shown_;
  /// Of the paints that the view has.
  PaintKeys keys_;
  QSlider* slider_;
  QLabel* position_;
  widgets::SliceView* view_;
  Coarseness coarseness_;
  Channel channel_;
};

}  // namespace warplens::gui
