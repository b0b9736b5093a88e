#pragma once

#include <QAbstractSpinBox>
#include <optional>

#include "compute/core/interval.hpp"

namespace warplens::widgets {

/// A spin box for numbers of any size, which may be left blank. It reports text, so that whoever validates
/// the command line's values validates these too.
class NumberEdit : public QAbstractSpinBox {
  Q_OBJECT

 public:
  NumberEdit(bool whole, Interval bounds, QWidget* parent = nullptr);

  void setText(const QString& text);
  void setPlaceholder(const QString& text);

  void stepBy(int steps) override;
  [[nodiscard]] QSize sizeHint() const override;
  [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

 signals:
  void edited();

 protected:
  [[nodiscard]] StepEnabled stepEnabled() const override { return StepUpEnabled | StepDownEnabled; }
  void wheelEvent(QWheelEvent* event) override;

 private:
  bool whole_;
  Interval bounds_;
};

}  // namespace warplens::widgets
