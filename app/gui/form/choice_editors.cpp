#include <QCheckBox>

#include "app/gui/form/editors.hpp"
#include "widgets/forms/checklist_box.hpp"
#include "widgets/forms/combo_box.hpp"

namespace warplens::gui {
namespace {

using model::Field;
using model::Json;
using widgets::toQt;

model::TableInfo acceptedColumns(const Field& field, model::TableInfo table) {
  if (!field.acceptsText) {
    std::erase_if(table.columns,
                  [](const model::ColumnInfo& column) { return column.kind == ColumnKind::text; });
  }
  return table;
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

/// A combo box for each of the field's values.
class ChoiceEditor : public FieldEditor {
 public:
  explicit ChoiceEditor(const Field& described) : FieldEditor(described) {
    for (int i = 0; i < described.count; ++i) {
      boxes_.push_back(widgets::compactComboBox({}));
      connect(boxes_.back(), &QComboBox::activated, this, &FieldEditor::edited);
      addControl(boxes_.back());
    }
  }

  void setChoices(std::vector<model::Choice> choices) {
    choices_ = std::move(choices);
    QStringList labels;
    for (const model::Choice& choice : choices_) labels << toQt(choice.label);
    for (QComboBox* box : boxes_) widgets::setItems(*box, labels);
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
      const auto found = std::ranges::find(choices_, partOf(value, i), &model::Choice::value);
      boxes_[i]->setCurrentIndex(found == choices_.end() ? -1 : static_cast<int>(found - choices_.begin()));
    }
  }

  void offer(const std::vector<model::Choice>& choices, const Json& value) override {
    std::vector<model::Choice> all = choices;
    if (field().defaultValue.is_null()) all.insert(all.begin(), {nullptr, tr("Auto").toStdString()});
    setChoices(std::move(all));
    setValue(value);
  }

  void setAutomatic(const Json& value) override {
    if (field().kind != model::FieldKind::choice || !field().defaultValue.is_null()) return;
    boxes_.front()->setItemText(0, automaticLabel(choices_, value));
  }

  [[nodiscard]] bool isWide() const override { return boxes_.size() > 1; }

 private:
  std::vector<model::Choice> choices_;
  std::vector<QComboBox*> boxes_;
};

class ColumnChoiceEditor : public ChoiceEditor {
 public:
  using ChoiceEditor::ChoiceEditor;

  void setTable(const model::TableInfo& table, const Json& value) override {
    std::vector<model::Choice> choices;
    if (!field().noneLabel.empty()) choices.push_back({nullptr, field().noneLabel});
    for (const model::ColumnInfo& column : acceptedColumns(field(), table).columns)
      choices.push_back({column.name, column.name});
    setChoices(std::move(choices));
    setValue(value);
  }
};

/// Any number of some choices.
class TicksEditor : public FieldEditor {
 public:
  explicit TicksEditor(const Field& described)
      : FieldEditor(described), list_(new widgets::ChecklistBox(toQt(described.label))) {
    addControl(list_);
    connect(list_, &widgets::ChecklistBox::edited, this, &FieldEditor::edited);
  }

  void offer(const std::vector<model::Choice>& choices, const Json& value) override {
    choices_ = choices;
    // One that has gone stays listed, so that it can be unticked.
    for (const Json& one : value) {
      if (std::ranges::count(choices_, one, &model::Choice::value) == 0)
        choices_.push_back({one, model::toString(one)});
    }
    QStringList labels;
    for (const model::Choice& choice : choices_) labels << toQt(choice.label);
    if (labels == std::exchange(labels_, labels)) return;
    list_->setNames(labels);
    setValue(value.is_null() ? automatic_ : value);
  }

  [[nodiscard]] Json value() const override {
    const QStringList ticked = list_->ticked();
    Json values = Json::array();
    for (const model::Choice& choice : choices_) {
      if (ticked.contains(toQt(choice.label))) values.push_back(choice.value);
    }
    return values;
  }

  void setValue(const Json& value) override {
    const std::vector<Json> chosen(value.begin(), value.end());
    QStringList labels;
    for (const model::Choice& choice : choices_) {
      if (std::ranges::count(chosen, choice.value) > 0) labels << toQt(choice.label);
    }
    list_->setTicked(labels);
  }

  void setAutomatic(const Json& value) override { setValue(automatic_ = value); }
  [[nodiscard]] bool isWide() const override { return true; }

 private:
  std::vector<model::Choice> choices_;
  QStringList labels_;
  Json automatic_;
  widgets::ChecklistBox* list_;
};

class ColumnsEditor : public TicksEditor {
 public:
  using TicksEditor::TicksEditor;

  void setTable(const model::TableInfo& table, const Json& value) override {
    std::vector<model::Choice> choices;
    for (const model::ColumnInfo& column : acceptedColumns(field(), table).columns)
      choices.push_back({column.name, column.name});
    offer(choices, value);
  }
};

}  // namespace

FieldEditor* makeFlagEditor(const Field& field) {
  return new FlagEditor(field);
}

FieldEditor* makeTicksEditor(const Field& field) {
  return new TicksEditor(field);
}

FieldEditor* makeChoiceEditor(const Field& field) {
  auto* editor = new ChoiceEditor(field);
  editor->offer(field.choices, field.defaultValue);
  return editor;
}

FieldEditor* makeColumnEditor(const Field& field) {
  if (field.count == Field::anyCount) return new ColumnsEditor(field);
  return new ColumnChoiceEditor(field);
}

}  // namespace warplens::gui
