#pragma once

#include <QWidget>

#include "app/gui/volume/volume_display.hpp"

class QComboBox;
class QHBoxLayout;

namespace warplens::widgets {
class NumberEdit;
}  // namespace warplens::widgets

namespace warplens::gui {

/// Above a volume's views: how its values and its overlay are shown.
class DisplayBar : public QWidget {
  Q_OBJECT

 public:
  explicit DisplayBar(VolumeDisplay& display);

 private:
  /// `setting` takes the number of the chosen item.
  template <class T>
  QComboBox* addChoice(const QString& name, const QStringList& items, T VolumeDisplay::Settings::* setting);
  widgets::NumberEdit* addNumber(const QString& name, const QString& help, double least);
  void addOverlayControls();
  /// It has no width if a box holds no number.
  [[nodiscard]] Interval typed() const;
  void takeWindow();
  void showWindow();
  void fillBoxes();

  VolumeDisplay* display_;
  QHBoxLayout* layout_;
  /// The window that the boxes stand for.
  Interval shown_;
  widgets::NumberEdit* level_ = nullptr;
  widgets::NumberEdit* width_ = nullptr;
};

}  // namespace warplens::gui
