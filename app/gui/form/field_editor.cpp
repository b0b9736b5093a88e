#include "app/gui/form/field_editor.hpp"

#include <QBoxLayout>

#include "app/gui/form/editors.hpp"

namespace warplens::gui {

using model::Field;
using model::FieldKind;
using widgets::toQt;

FieldEditor* FieldEditor::create(const Field& field) {
  switch (field.kind) {
    case FieldKind::flag: return makeFlagEditor(field);
    case FieldKind::integer:
    case FieldKind::number: return makeNumbersEditor(field);
    case FieldKind::text: return field.isListedByResult ? makeTicksEditor(field) : makeTextEditor(field);
    case FieldKind::key:
    case FieldKind::measure: return makeItemsEditor(field);
    case FieldKind::column: return field.isOrdered ? makeItemsEditor(field) : makeColumnEditor(field);
    case FieldKind::expression: return makeExpressionEditor(field);
    case FieldKind::bits: return makeBitsEditor(field);
    case FieldKind::file: return makeFileEditor(field);
    case FieldKind::strokes: return makeStrokesEditor(field);
    case FieldKind::choice: break;
  }
  return makeChoiceEditor(field);
}

FieldEditor::FieldEditor(Field field) : field_(std::move(field)) {
  setObjectName(toQt(field_.id));
  setToolTip(toQt(field_.help));
  (new QHBoxLayout(this))->setContentsMargins({});
}

void FieldEditor::addControl(QWidget* control, int stretch) {
  control->setAccessibleName(toQt(field_.label));
  if (field_.count > 1)
    control->setAccessibleDescription(tr("%1 of %2").arg(layout()->count() + 1).arg(field_.count));
  if (stretch == 0) control->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  if (focusProxy() == nullptr) setFocusProxy(control);
  qobject_cast<QHBoxLayout*>(layout())->addWidget(control, stretch);
}

}  // namespace warplens::gui
