// The kinds of FieldEditor.
#pragma once

#include "app/gui/form/field_editor.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

FieldEditor* makeNumbersEditor(const project::Field& field);

FieldEditor* makeFlagEditor(const project::Field& field);
FieldEditor* makeChoiceEditor(const project::Field& field);
FieldEditor* makeColumnEditor(const project::Field& field);

FieldEditor* makeTextEditor(const project::Field& field);
FieldEditor* makeExpressionEditor(const project::Field& field);
FieldEditor* makeBitsEditor(const project::Field& field);
FieldEditor* makeFileEditor(const project::Field& field);

inline QString textOf(const project::Json& value) {
  if (value.is_number_float()) return QString::number(value.get<double>(), 'g', 15);
  return value.is_null() ? QString() : widgets::toQt(project::spell(value));
}

/// "Auto: Comma"
inline QString automaticLabel(const std::vector<project::Choice>& choices, const project::Json& value) {
  if (value.is_null()) return FieldEditor::tr("Auto");
  const auto found = std::ranges::find(choices, value, &project::Choice::value);
  return FieldEditor::tr("Auto: %1")
      .arg(found == choices.end() ? textOf(value) : widgets::toQt(found->label));
}

/// The only value of a single field, or one of a list's.
inline project::Json partOf(const project::Json& value, std::size_t index) {
  return value.is_array() ? value[index] : value;
}

}  // namespace warplens::gui
