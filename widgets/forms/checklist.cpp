#include "widgets/forms/checklist.hpp"

#include <QKeyEvent>
#include <algorithm>

namespace warplens::widgets {

Checklist::Checklist(QWidget* parent) : QListWidget(parent) {
  setSelectionMode(NoSelection);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  connect(this, &QListWidget::itemClicked, this, &Checklist::toggle);
}

void Checklist::setNames(const QStringList& names) {
  clear();
  for (const QString& name : names) {
    auto* entry = new QListWidgetItem(name, this);
    entry->setFlags(Qt::ItemIsEnabled);  // Not checkable by Qt, which would toggle a click on the box again.
    entry->setCheckState(Qt::Unchecked);
  }
  updateGeometry();
}

QStringList Checklist::ticked() const {
  QStringList names;
  for (int row = 0; row < count(); ++row) {
    if (item(row)->checkState() == Qt::Checked) names << item(row)->text();
  }
  return names;
}

void Checklist::setTicked(const QStringList& names) {
  const bool isFirst = ticked().isEmpty();
  const QSet<QString> wanted(names.begin(), names.end());
  for (int row = 0; row < count(); ++row) {
    item(row)->setCheckState(wanted.contains(item(row)->text()) ? Qt::Checked : Qt::Unchecked);
  }
  if (isFirst) showFirstTicked();
}

void Checklist::showEvent(QShowEvent* event) {
  QListWidget::showEvent(event);
  showFirstTicked();
}

// A long list would look as if nothing were ticked if its first tick were out of view.
void Checklist::showFirstTicked() {
  const QModelIndexList first = model()->match(model()->index(0, 0), Qt::CheckStateRole, Qt::Checked);
  if (!first.isEmpty() && !viewport()->rect().contains(visualRect(first.front()).center()))
    scrollTo(first.front(), PositionAtTop);
}

QSize Checklist::sizeHint() const {
  constexpr int mostRows = 9;
  const int rowHeight = std::max(sizeHintForRow(0), fontMetrics().height());
  return {100, std::clamp(count(), 1, mostRows) * rowHeight + 10};
}

void Checklist::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Space && currentItem() != nullptr) {
    toggle(currentItem());
  } else {
    QListWidget::keyPressEvent(event);
  }
}

void Checklist::toggle(QListWidgetItem* entry) {
  entry->setCheckState(entry->checkState() == Qt::Checked ? Qt::Unchecked : Qt::Checked);
  emit edited();
}

}  // namespace warplens::widgets
