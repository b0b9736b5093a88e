#include "widgets/forms/checklist_box.hpp"

#include <QPushButton>
#include <QVBoxLayout>

#include "widgets/chrome/labels.hpp"
#include "widgets/forms/line_edit.hpp"

namespace warplens::widgets {

ChecklistBox::ChecklistBox(const QString& name, QWidget* parent)
    : QWidget(parent), search_(new LineEdit), count_(plainLabel({}, "muted")), list_(new Checklist) {
  auto* line = new QHBoxLayout;
  line->setSpacing(2);
  line->addWidget(search_, 1);
  search_->setPlaceholderText(tr("Search"));
  search_->setAccessibleName(tr("Search %1").arg(name));
  search_->setMinimumWidth(40);
  connect(search_, &QLineEdit::textChanged, this, &ChecklistBox::refresh);
  for (const auto& [text, state] : {std::pair{tr("All"), Qt::Checked}, {tr("None"), Qt::Unchecked}}) {
    auto* button = withRole(new QPushButton(text), "link");
    connect(button, &QPushButton::clicked, this, [this, wanted = state] { tickFound(wanted); });
    line->addWidget(button);
  }
  line->addWidget(count_);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->addLayout(line);
  layout->addWidget(list_);
  list_->setAccessibleName(name);
  setFocusProxy(list_);
  connect(list_, &Checklist::edited, this, &ChecklistBox::refresh);
  connect(list_, &Checklist::edited, this, &ChecklistBox::edited);
}

void ChecklistBox::setNames(const QStringList& names) {
  list_->setNames(names);
  refresh();
}

void ChecklistBox::setTicked(const QStringList& names) {
  list_->setTicked(names);
  refresh();
}

void ChecklistBox::tickFound(Qt::CheckState state) {
  for (int row = 0; row < list_->count(); ++row) {
    if (!list_->isRowHidden(row)) list_->item(row)->setCheckState(state);
  }
  refresh();
  emit edited();
}

void ChecklistBox::refresh() {
  for (int row = 0; row < list_->count(); ++row)
    list_->setRowHidden(row, !list_->item(row)->text().contains(search_->text(), Qt::CaseInsensitive));
  count_->setText(tr("%1 of %2").arg(ticked().size()).arg(list_->count()));
}

}  // namespace warplens::widgets
