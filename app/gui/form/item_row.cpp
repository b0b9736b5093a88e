#include "app/gui/form/item_row.hpp"

#include <QHBoxLayout>

#include "widgets/forms/combo_box.hpp"

namespace warplens::gui {

using widgets::toQt;

ItemRow::ItemRow(const model::Field& field, const model::TableInfo& table)
    : field_(&field),
      table_(&table),
      columns_(widgets::compactComboBox(toQt(field.label))),
      derivations_(widgets::compactComboBox(isMeasure() ? tr("Statistic") : tr("Part of the date"))) {
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(4);
  for (QComboBox* box : {columns_, derivations_}) {
    layout->addWidget(box, 1);
    connect(box, &QComboBox::activated, this, &ItemRow::takeChoice);
  }
  setFocusProxy(columns_);
}

std::span<const model::Derivation> ItemRow::derivations() const {
  if (isMeasure()) return model::columnMeasures();
  return field_->kind == model::FieldKind::key ? model::dateParts() : std::span<const model::Derivation>();
}

void ItemRow::setItem(const expression::Item& item) {
  item_ = item;
  std::optional<model::Derived> derived = model::recognise(item.text, derivations());
  if (derived && table_->find(derived->column) == nullptr) derived.reset();
  showColumns(derived);
  showDerivations(derived);
}

// The first entry stands for no column, and one after the columns for an expression of another form.
void ItemRow::showColumns(const std::optional<model::Derived>& derived) {
  QString none = field_->noneLabel.empty() ? tr("Choose a column") : toQt(field_->noneLabel);
  if (isMeasure()) none = tr("Number of rows");
  QStringList names = QStringList{none} + widgets::columnNames(*table_);
  const bool isOther = !derived && !item_.text.empty() && item_.text != model::countOfRows().text;
  if (isOther) names << toQt(expression::Item{item_.text}.name());
  widgets::setItems(*columns_, names);
  columns_->setCurrentIndex(isOther ? columns_->count() - 1 : 0);
  if (derived)
    columns_->setCurrentIndex(static_cast<int>(table_->find(derived->column) - table_->columns.data()) + 1);
}

void ItemRow::showDerivations(const std::optional<model::Derived>& derived) {
  QStringList labels;
  for (const model::Derivation& one : derivations()) {
    if (derived && one.suits(*table_->find(derived->column))) labels << one.label;
  }
  derivations_->setVisible(!labels.isEmpty());
  if (!isMeasure()) labels.prepend(field_->choosesPeriod ? tr("Auto") : tr("As it is"));
  widgets::setItems(*derivations_, labels);
  derivations_->setCurrentText(derived && derived->derivation != nullptr ? derived->derivation->label
                                                                         : labels.value(0));
}

void ItemRow::takeChoice() {
  const int index = columns_->currentIndex() - 1;
  if (index >= std::ssize(table_->columns)) return;
  if (index < 0) {
    setItem(isMeasure() ? model::countOfRows() : expression::Item{});
  } else {
    const model::ColumnInfo& column = table_->columns[index];
    const model::Derivation* chosen = nullptr;
    // What suited text is not carried over to numbers.
    const std::optional<model::Derived> before = model::recognise(item_.text, derivations());
    const model::ColumnInfo* earlier = before ? table_->find(before->column) : nullptr;
    const QString wanted =
        earlier != nullptr && earlier->kind == column.kind ? derivations_->currentText() : QString();
    for (const model::Derivation& one : derivations()) {
      // Text has no mean, and is most often counted.
      const bool isUsual =
          isMeasure() && (column.kind == ColumnKind::text ? one.opening == std::string_view("distinct(")
                                                          : &one == derivations().data());
      if (one.suits(column) && (wanted == one.label || (chosen == nullptr && isUsual))) chosen = &one;
    }
    setItem(isMeasure() && chosen != nullptr ? model::measureOf(column.name, *chosen)
                                             : model::keyOf(column.name, chosen));
  }
  emit edited();
}

}  // namespace warplens::gui
