#include "app/gui/shell/field_editor.hpp"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QSlider>

#include "widgets/forms/checklist.hpp"
#include "widgets/forms/combo_box.hpp"
#include "widgets/forms/number_edit.hpp"

namespace warplens::gui {
namespace {

using project::Field;
using project::FieldKind;
using project::Json;
using widgets::toQt;

QString textOf(const Json& value) {
  if (value.is_number_float()) return QString::number(value.get<double>(), 'g', 15);
  return value.is_null() ? QString() : toQt(project::spell(value));
}

/// The only value of a single field, or one of a list's.
Json partOf(const Json& value, std::size_t index) {
  return value.is_array() ? value[index] : value;
}

class FlagEditor : public FieldEditor {
 public:
  explicit FlagEditor(const Field& described)
      : FieldEditor(described), box_(new QCheckBox(toQt(described.label))) {
    addControl(box_);
    connect(box_, &QCheckBox::clicked, this, &FieldEditor::edited);
  }

  [[nodiscard]] Json value() const override { return box_->isChecked(); }
  void setValue(const Json& value) override { box_->setChecked(value == true); }
  [[nodiscard]] bool isWide() const override { return true; }

 private:
  QCheckBox* box_;
};

class TextEditor : public FieldEditor {
 public:
  explicit TextEditor(const Field& described) : FieldEditor(described), edit_(new QLineEdit) {
    edit_->setPlaceholderText(tr("Auto"));
    addControl(edit_);
    connect(edit_, &QLineEdit::textEdited, this, &FieldEditor::edited);
  }

  [[nodiscard]] Json value() const override {
    return edit_->text().isEmpty() ? Json() : project::parseField(field(), edit_->text().toStdString());
  }

  void setValue(const Json& value) override {
    QStringList parts;
    for (const Json& part : value) parts << textOf(part);
    edit_->setText(parts.join(','));
  }

 private:
  QLineEdit* edit_;
};

class NumbersEditor : public FieldEditor {
 public:
  explicit NumbersEditor(const Field& described) : FieldEditor(described) {
    if (described.sliderMax > 0) addSlider();
    for (int i = 0; i < described.count; ++i) {
      auto* edit =
          new widgets::NumberEdit(described.kind == FieldKind::integer, {described.min, described.max});
      if (!described.required) edit->setPlaceholder(tr("Auto"));
      if (described.fallback.is_number()) edit->setAutomatic(described.fallback.get<double>());
      connect(edit, &widgets::NumberEdit::edited, this, [this] {
        moveSlider();
        emit edited();
      });
      addControl(edit, slider_ == nullptr ? 1 : 0);
      edits_.push_back(edit);
    }
  }

  [[nodiscard]] Json value() const override {
    if (std::ranges::all_of(edits_, &widgets::NumberEdit::isBlank)) return {};
    Field single = field();
    single.count = 1;
    Json values = Json::array();
    for (const widgets::NumberEdit* edit : edits_)
      values.push_back(project::parseField(single, edit->effectiveText().toStdString()));
    return values.size() == 1 ? values.front() : values;
  }

  void setValue(const Json& value) override {
    for (std::size_t i = 0; i < edits_.size(); ++i) edits_[i]->setText(textOf(partOf(value, i)));
    moveSlider();
  }

  void setAutomatic(const Json& value) override {
    for (std::size_t i = 0; i < edits_.size(); ++i) {
      if (const Json part = partOf(value, i); part.is_number()) {
        edits_[i]->setAutomatic(part.get<double>());
      } else {
        edits_[i]->setAutomatic(textOf(part));
      }
    }
    moveSlider();
  }

  [[nodiscard]] bool isWide() const override { return field().acceptsTimes; }

 private:
  void addSlider() {
    slider_ = new QSlider(Qt::Horizontal);
    slider_->setRange(static_cast<int>(field().min), field().sliderMax);
    connect(slider_, &QSlider::valueChanged, this, [this](int position) {
      edits_.front()->setText(QString::number(position));
      emit edited();
    });
    addControl(slider_);
  }

  void moveSlider() {
    if (slider_ == nullptr) return;
    const QSignalBlocker blocker(slider_);
    slider_->setValue(
        static_cast<int>(std::min<double>(edits_.front()->effectiveText().toDouble(), field().sliderMax)));
  }

  std::vector<widgets::NumberEdit*> edits_;
  QSlider* slider_ = nullptr;
};

/// A combo box for each of the field's values.
class ChoiceEditor : public FieldEditor {
 public:
  ChoiceEditor(const Field& described, std::vector<project::Choice> choices)
      : FieldEditor(described), choices_(std::move(choices)) {
    QStringList labels;
    for (const project::Choice& choice : choices_) labels << toQt(choice.label);
    for (int i = 0; i < described.count; ++i) {
      boxes_.push_back(widgets::compactComboBox({}, labels));
      connect(boxes_.back(), &QComboBox::activated, this, &FieldEditor::edited);
      addControl(boxes_.back());
    }
  }

  [[nodiscard]] Json value() const override {
    Json values = Json::array();
    for (const QComboBox* box : boxes_) {
      if (box->currentIndex() < 0) return {};
      values.push_back(choices_[box->currentIndex()].value);
    }
    return values.size() == 1 ? values.front() : values;
  }

  void setValue(const Json& value) override {
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
      const auto found = std::ranges::find(choices_, partOf(value, i), &project::Choice::value);
      boxes_[i]->setCurrentIndex(found == choices_.end() ? -1 : static_cast<int>(found - choices_.begin()));
    }
  }

  [[nodiscard]] bool isWide() const override { return boxes_.size() > 1; }

 private:
  std::vector<project::Choice> choices_;
  std::vector<QComboBox*> boxes_;
};

class ColumnsEditor : public FieldEditor {
 public:
  ColumnsEditor(const Field& described, const QStringList& names)
      : FieldEditor(described), list_(new widgets::Checklist(names)) {
    addControl(list_);
    connect(list_, &widgets::Checklist::edited, this, &FieldEditor::edited);
  }

  [[nodiscard]] Json value() const override {
    Json names = Json::array();
    for (const QString& name : list_->ticked()) names.push_back(name.toStdString());
    return names;
  }

  void setValue(const Json& value) override {
    QStringList names;
    for (const Json& name : value) names << textOf(name);
    list_->setTicked(names);
  }

  [[nodiscard]] bool isWide() const override { return true; }

 private:
  widgets::Checklist* list_;
};

FieldEditor* createColumnEditor(const Field& field, Table table) {
  if (!field.acceptsText)
    std::erase_if(table.columns, [](const Column& column) { return column.kind == ColumnKind::text; });
  if (field.count == Field::anyCount) return new ColumnsEditor(field, widgets::columnNames(table));
  std::vector<project::Choice> choices;
  choices.reserve(table.columns.size());
  for (const Column& column : table.columns) choices.push_back({column.name, column.name});
  return new ChoiceEditor(field, std::move(choices));
}

}  // namespace

FieldEditor* FieldEditor::create(const Field& field, const Table& table) {
  switch (field.kind) {
    case FieldKind::flag: return new FlagEditor(field);
    case FieldKind::text: return new TextEditor(field);
    case FieldKind::integer:
    case FieldKind::number: return new NumbersEditor(field);
    case FieldKind::column: return createColumnEditor(field, table);
    case FieldKind::choice: break;
  }
  std::vector<project::Choice> choices = field.choices;
  if (field.fallback.is_null()) choices.insert(choices.begin(), {nullptr, tr("Auto").toStdString()});
  return new ChoiceEditor(field, std::move(choices));
}

FieldEditor::FieldEditor(Field field) : field_(std::move(field)) {
  setObjectName(toQt(field_.id));
  setToolTip(toQt(field_.help));
  (new QHBoxLayout(this))->setContentsMargins({});
}

void FieldEditor::addControl(QWidget* control, int stretch) {
  control->setAccessibleName(toQt(field_.label));
  if (stretch == 0) control->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  if (focusProxy() == nullptr) setFocusProxy(control);
  qobject_cast<QHBoxLayout*>(layout())->addWidget(control, stretch);
}

}  // namespace warplens::gui
