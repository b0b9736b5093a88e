#include "widgets/chrome/banner.hpp"

#include <QBoxLayout>
#include <QPushButton>

#include "widgets/chrome/buttons.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::widgets {

Banner::Banner(QWidget* parent) : QFrame(parent), label_(wrappingLabel()), remedies_(new QHBoxLayout) {
  withRole(this, "banner");
  setAccessibleName(tr("Messages"));
  label_->setTextInteractionFlags(Qt::TextSelectableByMouse);

  QToolButton* close = iconButton("close", tr("Dismiss"));
  connect(close, &QToolButton::clicked, this, &Banner::dismiss);

  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(12, 6, 6, 6);
  layout->addWidget(label_, 1);
  layout->addLayout(remedies_);
  layout->addWidget(close);
  dismiss();
}

void Banner::addNote(const QString& message) {
  constexpr qsizetype mostLines = 5;
  lines_.removeAll(message);
  lines_.append(message);
  if (lines_.size() > mostLines) lines_.removeFirst();
  label_->setText(lines_.join('\n'));
  show();
}

void Banner::addError(const QString& message) {
  setStyleFlag(this, "error", true);
  addNote(message);
}

void Banner::offer(const std::vector<Remedy>& remedies) {
  // One of them may be in the middle of its click.
  for (QPushButton* button : findChildren<QPushButton*>()) {
    button->hide();
    button->deleteLater();
  }
  for (const Remedy& remedy : remedies) {
    auto* button = new QPushButton(remedy.label);
    connect(button, &QPushButton::clicked, this, [this, apply = remedy.apply] {
      dismiss();
      apply();
    });
    remedies_->addWidget(button);
  }
}

void Banner::dismiss() {
  hide();
  lines_.clear();
  offer({});
  setStyleFlag(this, "error", false);
}

}  // namespace warplens::widgets
