#include "widgets/chrome/banner.hpp"

#include <QBoxLayout>
#include <QPushButton>

#include "widgets/chrome/buttons.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::widgets {

Banner::Banner(QWidget* parent) : QFrame(parent) {
  withRole(this, "banner");
  setAccessibleName(tr("Messages"));
  QToolButton* close = iconButton("close", tr("Dismiss"));
  connect(close, &QToolButton::clicked, this, &Banner::dismiss);

  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(12, 6, 6, 6);
  layout->addWidget(close);
  showMessages();
}

void Banner::addNote(const QString& text, const Remedies& remedies) {
  add({text, {text}, remedies});
}

void Banner::addError(const QString& text, const Remedies& remedies, const QString& topic) {
  add({topic.isEmpty() ? text : topic, {text}, remedies, true});
}

void Banner::add(Message message) {
  constexpr qsizetype most = 4;
  if (const auto same = std::ranges::find(messages_, message.topic, &Message::topic);
      same != messages_.end()) {
    same->lines.removeAll(message.lines.front());
    message.lines = same->lines.last(std::min(same->lines.size(), most - 1)) + message.lines;
    messages_.erase(same);
  }
  if (std::ssize(messages_) == most) {
    const auto plain =
        std::ranges::find_if(messages_, [](const Message& one) { return one.remedies.empty(); });
    messages_.erase(plain != messages_.end() ? plain : messages_.begin());
  }
  messages_.push_back(std::move(message));
  showMessages();
}

void Banner::remove(const QString& topic) {
  if (std::erase_if(messages_, [&](const Message& one) { return one.topic == topic; }) > 0) showMessages();
}

void Banner::dismiss() {
  messages_.clear();
  showMessages();
}

void Banner::showMessages() {
  if (rows_ != nullptr) {
    rows_->hide();
    rows_->deleteLater();  // One of its buttons may be in the middle of its click.
  }
  rows_ = new QWidget;
  auto* column = new QVBoxLayout(rows_);
  column->setContentsMargins({});
  for (const Message& message : messages_) column->addLayout(makeRow(message));
  qobject_cast<QHBoxLayout*>(layout())->insertWidget(0, rows_, 1);
  rows_->show();
  setStyleFlag(this, "error", std::ranges::any_of(messages_, &Message::isError));
  setVisible(!messages_.empty());
}

QLayout* Banner::makeRow(const Message& message) {
  QLabel* label = wrappingLabel(message.lines.join('\n'));
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  auto* row = new QHBoxLayout;
  row->addWidget(label, 1);
  for (const Remedy& remedy : message.remedies) {
    auto* button = new QPushButton(remedy.label);
    connect(button, &QPushButton::clicked, this, [this, topic = message.topic, apply = remedy.apply] {
      remove(topic);
      apply();
    });
    row->addWidget(button);
  }
  return row;
}

}  // namespace warplens::widgets
