#include <QSlider>

#include "app/gui/form/editors.hpp"
#include "widgets/forms/number_edit.hpp"

namespace warplens::gui {
namespace {

using model::Field;
using model::FieldKind;
using model::Json;

/// Gives whole numbers of two digits and zeros, each about a tenth above the last.
std::vector<double> roundCounts(double least, double most) {
  std::vector<double> counts{least};
  while (counts.back() < most) {
    const double unit = std::max(1.0, std::pow(10, std::floor(std::log10(counts.back())) - 1));
    const double digits = counts.back() / unit;
    counts.push_back(counts.back() + unit * (digits < 20 ? 1 : 2) * (digits < 50 ? 1 : 2.5));
  }
  return counts;
}

class NumbersEditor : public FieldEditor {
 public:
  explicit NumbersEditor(const Field& described) : FieldEditor(described) {
    if (described.sliderMax > 0 || described.hasRowSlider) addSlider();
    // The only list of any length in a form is a place, which may lack an index on the command line.
    for (int i = 0; i < (described.count == Field::anyCount ? 3 : described.count); ++i) {
      auto* edit =
          new widgets::NumberEdit(described.kind == FieldKind::integer, {described.min, described.max});
      if (!described.required) edit->setPlaceholder(placeholder());
      if (described.defaultValue.is_number()) edit->setAutomatic(described.defaultValue.get<double>());
      connect(edit, &widgets::NumberEdit::edited, this, [this] {
        moveSlider();
        followFirst();
        emit edited();
      });
      addControl(edit, slider_ == nullptr ? 1 : 0);
      edits_.push_back(edit);
    }
  }

  void setTable(const model::TableInfo& table, const Json& /*value*/) override {
    if (!field().hasRowSlider) return;
    const QSignalBlocker blocker(slider_);
    const auto rows = static_cast<double>(table.rows);
    // Over more than five powers of ten, a pixel would be too coarse a step.
    stops_ = roundCounts(std::max(field().min, std::pow(10, std::floor(std::log10(rows / 1e5)))), rows / 2);
    slider_->setMaximum(static_cast<int>(stops_.size()) - 1);
    moveSlider();
  }

  [[nodiscard]] Json value() const override {
    if (std::ranges::all_of(edits_, &widgets::NumberEdit::isBlank)) return {};
    Field single = field();
    single.count = 1;
    Json values = Json::array();
    for (const widgets::NumberEdit* edit : edits_)
      values.push_back(model::parseField(single, edit->effectiveText().toStdString()));
    return values.size() == 1 ? values.front() : values;
  }

  void setValue(const Json& value) override {
    for (std::size_t i = 0; i < edits_.size(); ++i) edits_[i]->setText(textOf(partOf(value, i)));
    moveSlider();
  }

  void setAutomatic(const Json& value) override {
    alike_ = field().oneForAll && !value.empty() && std::ranges::count(value, value.front()) == field().count;

    for (std::size_t i = 0; i < edits_.size(); ++i) {
      if (const Json part = partOf(value, i); part.is_number()) {
        edits_[i]->setAutomatic(part.get<double>());
      } else {
        edits_[i]->setAutomatic(textOf(part));
        if (part.is_null()) edits_[i]->setPlaceholder(placeholder());
      }
    }
    moveSlider();
  }

  [[nodiscard]] bool isWide() const override {
    return field().hasRowSlider || std::ssize(edits_) > (field().acceptsTimes ? 1 : 2);
  }

 private:
  [[nodiscard]] QString placeholder() const {
    return field().noneLabel.empty() ? tr("Auto") : widgets::toQt(field().noneLabel);
  }

  [[nodiscard]] int positionOf(double value) const {
    if (field().hasRowSlider)
      return static_cast<int>(std::ranges::lower_bound(stops_, value) - stops_.begin());
    return qRound(std::min<double>(value, field().sliderMax) / field().sliderStep);
  }

  [[nodiscard]] QString textAt(int position) const {
    return field().hasRowSlider ? QString::number(std::llround(stops_.at(position)))
                                : QString::number(position * field().sliderStep);
  }

  void addSlider() {
    slider_ = new QSlider(Qt::Horizontal);
    slider_->setRange(positionOf(field().min), positionOf(field().sliderMax));
    connect(slider_, &QSlider::valueChanged, this, [this](int position) {
      edits_.front()->setText(textAt(position));
      emit edited();
    });
    addControl(slider_);
  }

  /// While the automatic values are alike, the blank boxes stay like the first.
  void followFirst() {
    bool isNumber = false;
    const double first = edits_.front()->effectiveText().toDouble(&isNumber);
    if (!alike_ || !isNumber) return;
    for (widgets::NumberEdit* edit : std::span(edits_).subspan(1)) edit->setAutomatic(first);
  }

  void moveSlider() {
    if (slider_ == nullptr) return;
    const QSignalBlocker blocker(slider_);
    slider_->setValue(positionOf(edits_.front()->effectiveText().toDouble()));
  }

  std::vector<widgets::NumberEdit*> edits_;
  QSlider* slider_ = nullptr;
  /// A logarithmic slider has these values.
  std::vector<double> stops_;
  bool alike_ = false;
};

}  // namespace

FieldEditor* makeNumbersEditor(const Field& field) {
  return new NumbersEditor(field);
}

}  // namespace warplens::gui
