#include "widgets/chrome/banner.hpp"

#include <QBoxLayout>
#include <QPushButton>

#include "widgets/chrome/buttons.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::widgets {

Banner::Banner(QWidget* parent) : QFrame(parent), label_(wrappingLabel()), remedyButton_(new QPushButton) {
  withRole(this, "banner");
  setAccessibleName(tr("Messages"));
  label_->setTextInteractionFlags(Qt::TextSelectableByMouse);

  QToolButton* close = iconButton("close", tr("Dismiss"));
  connect(close, &QToolButton::clicked, this, &Banner::dismiss);
  connect(remedyButton_, &QPushButton::clicked, this, [this] {
    const auto remedy = remedy_;
    dismiss();
    remedy();
  });

  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(12, 6, 6, 6);
  layout->addWidget(label_, 1);
  layout->addWidget(remedyButton_);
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

void Banner::offer(const QString& label, std::function<void()> remedy) {
  remedy_ = std::move(remedy);
  remedyButton_->setText(label);
  remedyButton_->show();
}

void Banner::dismiss() {
  hide();
  lines_.clear();
  remedyButton_->hide();
  setStyleFlag(this, "error", false);
}

}  // namespace warplens::widgets
