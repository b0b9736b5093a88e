#include <QBoxLayout>
#include <QFileInfo>
#include <QPushButton>

#include "app/gui/form/editors.hpp"
#include "app/gui/support/file_dialogs.hpp"
#include "app/gui/support/words.hpp"
#include "widgets/chrome/buttons.hpp"
#include "widgets/forms/bit_pad.hpp"
#include "widgets/forms/combo_box.hpp"
#include "widgets/forms/expression_edit.hpp"
#include "widgets/forms/formula_edit.hpp"

namespace warplens::gui {
namespace {

using model::Field;
using model::Json;
using widgets::toQt;

Json textOrNull(const QString& text) {
  return text.trimmed().isEmpty() ? Json() : Json(text.toStdString());
}

class TextEditor : public FieldEditor {
 public:
  explicit TextEditor(const Field& described) : FieldEditor(described), edit_(new widgets::LineEdit) {
    if (!described.required)
      edit_->setPlaceholderText(described.noneLabel.empty() ? tr("Auto") : toQt(described.noneLabel));
    addControl(edit_);
    connect(edit_, &QLineEdit::textEdited, this, &FieldEditor::edited);
  }

  [[nodiscard]] Json value() const override {
    return edit_->text().isEmpty() ? Json() : model::parseField(field(), edit_->text().toStdString());
  }

  void setValue(const Json& value) override {
    QStringList parts;
    for (const Json& part : value) {
      QString text = textOf(part);
      const bool needsQuotes = value.is_array() && text.contains(',');
      parts << (needsQuotes ? '"' + text.replace('"', "\"\"") + '"' : text);
    }
    edit_->setText(parts.join(','));
  }

  void setAutomatic(const Json& value) override {
    edit_->setPlaceholderText(value.is_null() ? tr("Auto") : textOf(value));
  }

 private:
  QLineEdit* edit_;
};

/// Text that can also be picked from a list.
class SuggestingEditor : public FieldEditor {
 public:
  explicit SuggestingEditor(const Field& described)
      : FieldEditor(described), box_(widgets::compactComboBox({})) {
    QStringList labels;
    for (const model::Choice& choice : described.choices) labels << toQt(choice.label);
    widgets::setItems(*box_, labels);
    box_->setEditable(true);
    box_->setInsertPolicy(QComboBox::NoInsert);
    box_->setCompleter(nullptr);
    box_->lineEdit()->setPlaceholderText(tr("Auto"));
    addControl(box_);
    connect(box_, &QComboBox::activated, this, [this] {
      box_->lineEdit()->setCursorPosition(0);
      emit edited();
    });
    connect(box_->lineEdit(), &QLineEdit::textEdited, this, &FieldEditor::edited);
  }

  [[nodiscard]] Json value() const override {
    const QString text = box_->currentText();
    const int listed = box_->findText(text, Qt::MatchFixedString);
    if (listed >= 0) return field().choices[listed].value;
    return text.isEmpty() ? Json() : Json(text.toStdString());
  }

  void setValue(const Json& value) override {
    const auto found = std::ranges::find(field().choices, value, &model::Choice::value);
    box_->setCurrentIndex(-1);
    box_->setEditText(found == field().choices.end() ? textOf(value) : toQt(found->label));
  }

  void setAutomatic(const Json& value) override {
    box_->lineEdit()->setPlaceholderText(automaticLabel(field().choices, value));
  }

 private:
  QComboBox* box_;
};

/// An editor of several lines, the last of which is a hint.
class HintedEditor : public FieldEditor {
 public:
  [[nodiscard]] bool isWide() const override { return true; }

 protected:
  using FieldEditor::FieldEditor;

  void addLines(QWidget* control, QWidget* second, const QString& hint) {
    auto* lines = qobject_cast<QBoxLayout*>(layout());
    lines->setDirection(QBoxLayout::TopToBottom);
    addControl(control);
    lines->setStretch(0, 0);  // Which would now be downward.
    if (second != nullptr) lines->addWidget(second);
    lines->addWidget(widgets::wrappingLabel(hint, "muted"));
  }
};

class ExpressionEditor : public HintedEditor {
 public:
  explicit ExpressionEditor(const Field& described)
      : HintedEditor(described), edit_(new widgets::FormulaEdit) {
    QStringList words;
    for (const std::string& word : described.words) words << toQt(word);
    edit_->setWords(words);
    edit_->setPlaceholderText(textOf(described.defaultValue));
    addLines(edit_, nullptr, tr("%1. Ctrl+Space lists the names.").arg(toQt(described.help)));
    connect(edit_, &widgets::FormulaEdit::edited, this, &FieldEditor::edited);
  }

  void setTable(const model::TableInfo& table, const Json& /*value*/) override {
    if (field().words.empty()) edit_->setWords(wordsFor(table));
  }

  [[nodiscard]] Json value() const override { return textOrNull(edit_->toPlainText()); }
  void setValue(const Json& value) override { edit_->setText(textOf(value)); }
  void markFault(const std::optional<TextPlace>& place) override { edit_->setFault(place); }

 private:
  widgets::FormulaEdit* edit_;
};

class BitsEditor : public HintedEditor {
 public:
  explicit BitsEditor(const Field& described)
      : HintedEditor(described), edit_(new widgets::ExpressionEdit), pad_(new widgets::BitPad) {
    addLines(edit_, pad_, tr("Type the bits, click one to flip it, or double-click a row to take its bits."));
    connect(edit_, &widgets::ExpressionEdit::edited, this, [this] {
      showOnPad(edit_->text());
      emit edited();
    });
    connect(pad_, &widgets::BitPad::edited, this, [this] {
      edit_->setText(pad_->bits());
      emit edited();
    });
  }

  [[nodiscard]] Json value() const override { return textOrNull(edit_->text()); }
  void markFault(const std::optional<TextPlace>& place) override { edit_->setFault(place); }

  void setValue(const Json& value) override {
    edit_->setText(textOf(value));
    edit_->setCursorPosition(0);
    if (!value.is_null()) showOnPad(edit_->text());
  }

  void setAutomatic(const Json& value) override { setValue(value); }

 private:
  void showOnPad(QString text) {
    pad_->setBits(text.removeIf([](QChar bit) { return bit != '0' && bit != '1'; }));
  }

  widgets::ExpressionEdit* edit_;
  widgets::BitPad* pad_;
};

class FileEditor : public FieldEditor {
 public:
  explicit FileEditor(const Field& described)
      : FieldEditor(described),
        choose_(new QPushButton),
        clear_(widgets::iconButton("close", tr("Use no file"))) {
    choose_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    addControl(choose_);
    layout()->addWidget(clear_);
    const auto take = [this](const QString& path) {
      setValue(textOrNull(path));
      emit edited();
    };
    connect(clear_, &QToolButton::clicked, this, [take] { take({}); });
    connect(choose_, &QPushButton::clicked, this, [this, take] {
      if (const QString path = askForFile(this, DataKind::table); !path.isEmpty()) take(path);
    });
  }

  [[nodiscard]] Json value() const override { return path_; }
  [[nodiscard]] bool isWide() const override { return true; }

  void setValue(const Json& value) override {
    path_ = value;
    const QString name = shortened(QFileInfo(textOf(value)).fileName().toStdString(), 28);
    choose_->setText(value.is_null() ? tr("Choose a file…") : widgets::withoutMnemonics(name));
    clear_->setVisible(!value.is_null());
  }

 private:
  Json path_;
  QPushButton* choose_;
  QToolButton* clear_;
};

}  // namespace

FieldEditor* makeTextEditor(const Field& field) {
  if (!field.choices.empty()) return new SuggestingEditor(field);
  return new TextEditor(field);
}

FieldEditor* makeExpressionEditor(const Field& field) {
  return new ExpressionEditor(field);
}

FieldEditor* makeBitsEditor(const Field& field) {
  return new BitsEditor(field);
}

FieldEditor* makeFileEditor(const Field& field) {
  return new FileEditor(field);
}

}  // namespace warplens::gui
