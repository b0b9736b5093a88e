#pragma once

#include <QWidget>

#include "app/project/field.hpp"
#include "base/error.hpp"
#include "compute/core/table.hpp"

namespace warplens::gui {

/// The control for one Field. It is named by the field's id.
class FieldEditor : public QWidget {
  Q_OBJECT

 public:
  static FieldEditor* create(const project::Field& field);

  [[nodiscard]] const project::Field& field() const { return field_; }

  /// The columns to choose from or to complete, and the value to go on showing.
  virtual void setTable(const Table& /*table*/, const project::Json& /*value*/) {}

  /// Throws UsageError if what is typed is no value of the field.
  [[nodiscard]] virtual project::Json value() const = 0;
  virtual void setValue(const project::Json& value) = 0;

  /// For choices that come from a file.
  virtual void offer(const std::vector<project::Choice>& /*choices*/, const project::Json& /*value*/) {}

  /// What a blank control stands for.
  virtual void setAutomatic(const project::Json& /*value*/) {}

  /// Where in its text the error that is shown lies, if anywhere.
  virtual void markFault(const std::optional<TextPlace>& /*place*/) {}

  /// Whether it needs the form's whole width.
  [[nodiscard]] virtual bool isWide() const { return false; }

 signals:
  void edited();

 protected:
  explicit FieldEditor(project::Field field);

  void addControl(QWidget* control, int stretch = 1);

 private:
  project::Field field_;
};

}  // namespace warplens::gui
