#pragma once

#include <QWidget>

#include "app/gui/volume/volume_display.hpp"

class QComboBox;
class QHBoxLayout;

namespace warplens::gui {

/// Under the display bar: the legend, the choice of a channel, and of the column that colours the objects.
class ChoiceBar : public QWidget {
  Q_OBJECT

 public:
  ChoiceBar(Workspace& workspace, VolumeDisplay& display);

  /// The box goes at the right end.
  QComboBox* addBox(const QString& name);

 private:
  void showChannels();
  void showColumns();

  Workspace* workspace_;
  VolumeDisplay* display_;
  QHBoxLayout* layout_;
  QComboBox* channel_ = nullptr;
  QComboBox* column_ = nullptr;
  std::vector<std::string> columns_;
};

}  // namespace warplens::gui
