// The kinds of FieldEditor.
#pragma once

#include "app/gui/form/field_editor.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

FieldEditor* makeNumbersEditor(const model::Field& field);

FieldEditor* makeFlagEditor(const model::Field& field);
FieldEditor* makeChoiceEditor(const model::Field& field);
FieldEditor* makeColumnEditor(const model::Field& field);
FieldEditor* makeTicksEditor(const model::Field& field);
/// For keys, measures, and columns in order.
FieldEditor* makeItemsEditor(const model::Field& field);

FieldEditor* makeTextEditor(const model::Field& field);
FieldEditor* makeExpressionEditor(const model::Field& field);
FieldEditor* makeBitsEditor(const model::Field& field);
FieldEditor* makeStrokesEditor(const model::Field& field);
FieldEditor* makeFileEditor(const model::Field& field);

inline QString textOf(const model::Json& value) {
  if (value.is_number_float()) return QString::number(value.get<double>(), 'g', 15);
  return value.is_null() ? QString() : widgets::toQt(model::toString(value));
}

/// "Auto: Comma"
inline QString automaticLabel(const std::vector<model::Choice>& choices, const model::Json& value) {
  if (value.is_null()) return FieldEditor::tr("Auto");
  const auto found = std::ranges::find(choices, value, &model::Choice::value);
  return FieldEditor::tr("Auto: %1")
      .arg(found == choices.end() ? textOf(value) : widgets::toQt(found->label));
}

/// The only value of a single field, or one of a list's.
inline model::Json partOf(const model::Json& value, std::size_t index) {
  return value.is_array() ? value[index] : value;
}

}  // namespace warplens::gui
