#pragma once

#include "app/gui/tabs/data_tab.hpp"
#include "app/gui/volume/volume_display.hpp"

class QComboBox;
class QToolButton;

namespace warplens::gui {

/// Three slices and a 3D view, over the histogram that carries the thresholds and the details of the
/// analyses.
class VolumeTab : public DataTab {
  Q_OBJECT

 public:
  VolumeTab(Workspace& workspace, NodeId source, QWidget* parent);

  [[nodiscard]] VolumeDisplay& display() const { return *display_; }
  [[nodiscard]] Json state() const override;
  void restore(const Json& state) override;

 protected:
  void stepAdded(const model::Node& step) override;
  void stepRemoving(const model::Node& step) override;

 private:
  [[nodiscard]] std::vector<Restorable*> restorableViews() const;
  void addViews(QSplitter& outer);
  void addLayouts();
  /// Lays the views out as the box of layouts says.
  void arrangeViews();
  /// Gives the view a button that lets it fill the tab.
  widgets::ViewPanel* enlargeable(widgets::ViewPanel* panel);
  /// Null shows all views again.
  void enlarge(const widgets::ViewPanel* panel);

  VolumeDisplay* display_;
  QComboBox* layouts_ = nullptr;
  /// It has the three slices and then the 3D view, and is empty for a single slice.
  std::vector<widgets::ViewPanel*> pictures_;
  /// It has two splitters, which have those views.
  QSplitter* top_ = nullptr;
  QSplitter* bottom_ = nullptr;
  std::map<const widgets::ViewPanel*, QToolButton*> enlargeButtons_;
  /// What an enlarged view has taken the place of.
  std::vector<QWidget*> covered_;
};

}  // namespace warplens::gui
