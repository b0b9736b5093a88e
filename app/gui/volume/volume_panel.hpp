#pragma once

#include "app/gui/support/restorable.hpp"
#include "app/gui/volume/volume_display.hpp"
#include "widgets/chrome/view_panel.hpp"
#include "widgets/volume/slice_view.hpp"

namespace warplens::gui {

/// A view of a volume's display. It does no work while it is hidden. On the screen the views share one
/// legend and one warning, and each gets them in its saved picture.
class VolumePanel : public widgets::ViewPanel, public Restorable {
  Q_OBJECT

 public:
  [[nodiscard]] std::vector<widgets::Legend::Entry> caption() const final;

 protected:
  /// The display must outlive any use of the panel.
  VolumePanel(const QString& name, Workspace& workspace, VolumeDisplay& display);

  [[nodiscard]] VolumeDisplay& display() const { return *display_; }
  [[nodiscard]] virtual std::vector<widgets::Legend::Entry> legendEntries() const = 0;
  virtual void refresh() = 0;

  /// Refreshes the view now, or when it next comes up.
  void invalidate();

  void showMenu(QPoint global, const widgets::SliceView::Spot& spot);

  void showEvent(QShowEvent* event) override;

 private:
  Workspace* workspace_;
  VolumeDisplay* display_;
  bool stale_ = true;
};

}  // namespace warplens::gui
