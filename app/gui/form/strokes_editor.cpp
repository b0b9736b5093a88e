#include <QPushButton>

#include "app/gui/form/editors.hpp"

namespace warplens::gui {
namespace {

/// Strokes are drawn on the slices, so the form only counts them and takes them back.
class StrokesEditor : public FieldEditor {
 public:
  explicit StrokesEditor(const model::Field& described)
      : FieldEditor(described), count_(widgets::plainLabel()), clear_(new QPushButton(tr("Clear"))) {
    addControl(count_);
    addControl(clear_, 0);
    connect(clear_, &QPushButton::clicked, this, [this] {
      setValue({});
      emit edited();
    });
  }

  [[nodiscard]] model::Json value() const override { return strokes_; }

  void setValue(const model::Json& value) override {
    strokes_ = value;
    count_->setText(value.empty() ? tr("None yet") : QString::number(value.size()));
    clear_->setEnabled(!value.empty());
  }

 private:
  QLabel* count_;
  QPushButton* clear_;
  model::Json strokes_;
};

}  // namespace

FieldEditor* makeStrokesEditor(const model::Field& field) {
  return new StrokesEditor(field);
}

}  // namespace warplens::gui
