#pragma once

#include <QWidget>

#include "app/model/column_info.hpp"
#include "app/model/field.hpp"
#include "base/error.hpp"

namespace warplens::gui {

/// The control for one Field. It is named by the field's id.
class FieldEditor : public QWidget {
  Q_OBJECT

 public:
  static FieldEditor* create(const model::Field& field);

  [[nodiscard]] const model::Field& field() const { return field_; }

  /// The columns to choose from or to complete, and the value to go on showing.
  virtual void setTable(const model::TableInfo& /*table*/, const model::Json& /*value*/) {}

  /// Throws UsageError if what is typed is no value of the field.
  [[nodiscard]] virtual model::Json value() const = 0;
  virtual void setValue(const model::Json& value) = 0;

  /// For choices that come from a file or from the result.
  virtual void offer(const std::vector<model::Choice>& /*choices*/, const model::Json& /*value*/) {}

  /// What a blank control stands for.
  virtual void setAutomatic(const model::Json& /*value*/) {}

  /// Where in its text the error that is shown lies, if anywhere.
  virtual void markFault(const std::optional<TextPlace>& /*place*/) {}

  /// Whether it needs the form's whole width.
  [[nodiscard]] virtual bool isWide() const { return false; }

 signals:
  void edited();

 protected:
  explicit FieldEditor(model::Field field);

  void addControl(QWidget* control, int stretch = 1);

 private:
  model::Field field_;
};

}  // namespace warplens::gui
