#pragma once

#include <QDialog>

#include "widgets/chrome/figure_stage.hpp"

class QCheckBox;
class QComboBox;
class QDialogButtonBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace warplens::gui {

/// Asks for a figure's size, resolution and theme. All but the size are remembered.
class FigureDialog : public QDialog {
  Q_OBJECT

 public:
  /// It starts at the size on the screen. With more than one slice, it offers a run of them.
  FigureDialog(QSize onScreen, int slices, QWidget* parent);

  [[nodiscard]] widgets::FigureStage::Format format() const;
  /// Empty for just the one that is shown.
  [[nodiscard]] std::vector<int> slices() const;

  void accept() override;

 private:
  void addSliceRun(QFormLayout& layout, int slices);
  [[nodiscard]] double unitsPerInch() const;
  void showSize();
  void takeSize();
  void describe();

  QSizeF inches_;
  QDoubleSpinBox* width_;
  QDoubleSpinBox* height_;
  QComboBox* unit_;
  QSpinBox* resolution_;
  QCheckBox* light_;
  QCheckBox* run_;
  std::array<QSpinBox*, 3> firstLastStep_{};
  QLabel* outcome_;
  QDialogButtonBox* buttons_;
};

}  // namespace warplens::gui
