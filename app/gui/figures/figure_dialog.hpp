#pragma once

#include <QDialog>

#include "widgets/chrome/figure_stage.hpp"

class QCheckBox;
class QComboBox;
class QDialogButtonBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace warplens::gui {

/// Gives the size at which a chart names all of its groups. Any other view has no such size.
QSize legibleSizeOf(const widgets::ViewPanel& view);

/// Asks for a figure's words, size, resolution and theme. The last two are remembered.
class FigureDialog : public QDialog {
  Q_OBJECT

 public:
  /// It starts at the size on the screen. With more than one slice, it offers a run of them.
  FigureDialog(const widgets::ViewPanel& view, int slices, QWidget* parent);

  [[nodiscard]] widgets::FigureText text() const;

  [[nodiscard]] widgets::FigureStage::Format format() const;
  /// Empty for just the one that is shown.
  [[nodiscard]] std::vector<int> slices() const;

  void accept() override;

 private:
  void addWords(QFormLayout& layout, const widgets::ViewPanel& view);
  void addSliceRun(QFormLayout& layout, int slices);
  [[nodiscard]] double unitsPerInch() const;
  void showSize();
  void takeSize();
  void describe();

  /// They are in the order of widgets::FigureText.
  std::array<QLineEdit*, 4> words_{};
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
