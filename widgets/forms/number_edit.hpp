#pragma once

#include <QAbstractSpinBox>
#include <QTimer>

#include "base/interval.hpp"

namespace warplens::widgets {

/// A spin box for numbers of any size, which may be left blank. It reports text, so that whoever validates
/// the command line's values validates these too.
class NumberEdit : public QAbstractSpinBox {
  Q_OBJECT

 public:
  NumberEdit(bool whole, Interval bounds, QWidget* parent = nullptr);

  void setText(const QString& text);
  void setPlaceholder(const QString& text);

  /// What a blank box stands for. It is shown greyed, and stepping starts from it.
  void setAutomatic(double value);
  void setAutomatic(const QString& text);

  [[nodiscard]] bool isBlank() const { return text().trimmed().isEmpty(); }

  /// What is typed, or else the automatic value with all its digits.
  [[nodiscard]] QString effectiveText() const { return isBlank() ? automatic_ : text().trimmed(); }

  bool event(QEvent* event) override;
  void stepBy(int steps) override;
  [[nodiscard]] QSize sizeHint() const override;
  [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

 signals:
  /// Emitted for a step, and for typing once it has ended: with Enter, by going elsewhere, or by a pause.
  void edited();

 protected:
  [[nodiscard]] StepEnabled stepEnabled() const override { return StepUpEnabled | StepDownEnabled; }
  void wheelEvent(QWheelEvent* event) override;

 private:
  void endTyping();

  QTimer typing_;
  bool whole_;
  Interval bounds_;
  QString automatic_;
};

}  // namespace warplens::widgets
