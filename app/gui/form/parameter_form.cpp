#include "app/gui/form/parameter_form.hpp"

#include <QFormLayout>
#include <algorithm>

#include "app/gui/form/field_editor.hpp"
#include "base/error.hpp"
#include "widgets/chrome/bubble.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

ParameterForm::ParameterForm(std::span<const model::Field> fields, bool hasTable, QWidget* parent)
    : QWidget(parent), layout_(new QFormLayout(this)) {
  layout_->setContentsMargins({});
  layout_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  for (const model::Field& field : fields) {
    if (!field.inForm || (field.needsTable() && !hasTable)) continue;
    const int firstLine = layout_->rowCount();
    if (!field.heading.empty()) layout_->addRow(widgets::plainLabel(widgets::toQt(field.heading), "heading"));
    FieldEditor* editor = FieldEditor::create(field);
    editor->setValue(field.defaultValue);
    if (!editor->isWide()) {
      QLabel* label = widgets::plainLabel(widgets::toQt(field.label));
      label->setBuddy(editor);
      label->setMinimumHeight(editor->sizeHint().height());  // Or it sits above the control's text.
      layout_->addRow(label, editor);
    } else {
      if (field.kind != model::FieldKind::flag)
        layout_->addRow(widgets::plainLabel(widgets::toQt(field.label)));
      layout_->addRow(editor);
    }
    connect(editor, &FieldEditor::edited, this, [this, index = rows_.size()] { takeEdit(rows_[index]); });
    rows_.push_back({field.id, widgets::toQt(field.label), editor, widgets::wrappingLabel({}, "error"),
                     field.defaultValue});
    rows_.back().firstLine = firstLine;
    layout_->addRow(rows_.back().errorLabel);
    updateError(rows_.back());
  }
}

void ParameterForm::setTable(const model::TableInfo& table, const std::string& input) {
  for (const Row& row : rows_) {
    if (row.editor->field().input == input) row.editor->setTable(table, row.value);
  }
}

void ParameterForm::floatErrors() {
  for (Row& row : rows_) row.bubble = new widgets::Bubble(*row.editor, *this);
}

void ParameterForm::offer(const std::string& id, const std::vector<model::Choice>& choices) {
  const Row& row = *std::ranges::find(rows_, id, &Row::id);
  row.editor->offer(choices, row.value);
}

void ParameterForm::showOnly(const std::set<std::string>& ids) {
  for (const Row& row : rows_) {
    const auto isOfError = [&](int line) {
      const QLayoutItem* item = layout_->itemAt(line, QFormLayout::SpanningRole);
      return item != nullptr && item->widget() == row.errorLabel;
    };
    for (int line = row.firstLine; !isOfError(line); ++line) {
      if (layout_->isRowVisible(line) != ids.contains(row.id))
        layout_->setRowVisible(line, ids.contains(row.id));
    }
  }
}

void ParameterForm::setValues(const model::Json& values) {
  for (Row& row : rows_) {
    if (!values.contains(row.id) || (values[row.id] == row.value && row.typingError.isEmpty())) continue;
    row.value = values[row.id];
    row.editor->setValue(row.value);
    row.typingError.clear();
    updateError(row);
  }
}

void ParameterForm::showChosen(const model::Json& chosen, const std::vector<std::string>& unused) {
  for (const Row& row : rows_) {
    row.editor->setEnabled(std::ranges::count(unused, row.id) == 0);
    if (row.value.is_null() && chosen.contains(row.id)) row.editor->setAutomatic(chosen[row.id]);
  }
}

void ParameterForm::focusFirstBlank() {
  const auto blank = std::ranges::find_if(
      rows_, [](const Row& row) { return row.editor->field().required && row.value.is_null(); });
  if (blank != rows_.end()) blank->editor->setFocus();
}

void ParameterForm::takeEdit(Row& row) {
  try {
    row.value = row.editor->value();
    row.typingError.clear();
    emit edited(row.id, row.value);
  } catch (const UsageError& error) {
    row.typingError = error.what();
  }
  updateError(row);
  emit typingErrorChanged();
}

bool ParameterForm::showError(const model::Failure& failure) {
  for (Row& row : rows_) {
    const model::Failure own = row.id == failure.parameter ? failure : model::Failure{};
    row.error = widgets::toQt(own.message);
    row.editor->markFault(own.place);
    updateError(row);
  }
  return std::ranges::count(rows_, failure.parameter, &Row::id) > 0;
}

bool ParameterForm::hasTypingError() const {
  return std::ranges::any_of(rows_, [](const Row& row) { return !row.typingError.isEmpty(); });
}

void ParameterForm::updateError(const Row& row) {
  QString message = row.typingError.isEmpty() ? row.error : row.typingError;
  // Messages call a parameter by its id, as the command line does.
  if (message.startsWith(widgets::toQt(row.id + ' '))) message.replace(0, std::ssize(row.id), row.label);
  if (row.bubble != nullptr) {
    row.bubble->setMessage(widgets::asSentence(message));
    return;
  }
  row.errorLabel->setText(widgets::asSentence(message));
  if (layout_->isRowVisible(row.errorLabel) == message.isEmpty())
    layout_->setRowVisible(row.errorLabel, !message.isEmpty());
}

}  // namespace warplens::gui
