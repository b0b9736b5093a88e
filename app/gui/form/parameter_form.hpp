#pragma once

#include <QWidget>
#include <set>
#include <span>

#include "app/model/field.hpp"
#include "app/model/node_state.hpp"

class QFormLayout;
class QLabel;

namespace warplens::widgets {
class Bubble;
}  // namespace warplens::widgets

namespace warplens::gui {

class FieldEditor;

/// A form made from fields, with errors shown under the control that they concern.
class ParameterForm : public QWidget {
  Q_OBJECT

 public:
  /// Without a table, the fields that need one are left out.
  ParameterForm(std::span<const model::Field> fields, bool hasTable, QWidget* parent = nullptr);

  /// Gives the columns of the step's data, or of another of its inputs.
  void setTable(const model::TableInfo& table, const std::string& input = {});
  /// Has errors appear left of the form, where they move nothing. It must not be at the left of its window.
  void floatErrors();

  /// For a field whose choices come from a file or from the result.
  void offer(const std::string& id, const std::vector<model::Choice>& choices);

  /// Hides the other fields.
  void showOnly(const std::set<std::string>& ids);

  /// Leaves alone a control that has its value already, so that typing is not disturbed.
  void setValues(const model::Json& values);

  /// Shows, in each control that is left blank, the value that was chosen for it; and greys the unused ones.
  void showChosen(const model::Json& chosen, const std::vector<std::string>& unused);

  /// Replaces the error shown before. Gives false if the form has no such field.
  bool showError(const model::Failure& failure);

  /// Whether a control holds text that is no value, and so was not passed on.
  [[nodiscard]] bool hasTypingError() const;
  /// Gives the focus to the first required field that is empty.
  void focusFirstBlank();

 signals:
  void edited(const std::string& id, const warplens::model::Json& value);
  void typingErrorChanged();

 private:
  struct Row {
    std::string id;
    QString label;
    FieldEditor* editor;
    QLabel* errorLabel;
    model::Json value;
    QString typingError;
    QString error;
    /// The layout's rows from this one to that of the error.
    int firstLine = 0;
    widgets::Bubble* bubble = nullptr;
  };

  void takeEdit(Row& row);
  void updateError(const Row& row);

  QFormLayout* layout_;
  std::vector<Row> rows_;
};

}  // namespace warplens::gui
