#include "widgets/chrome/view_panel.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>

#include "widgets/chrome/buttons.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::widgets {

ViewPanel::ViewPanel(const QString& name, QWidget* parent)
    : QFrame(parent),
      controls_(new QHBoxLayout),
      body_(new QWidget),
      parts_(new QVBoxLayout(body_)),
      buttons_(new QHBoxLayout),
      camera_(iconButton("camera", tr("Save this view as a figure"))),
      more_(iconButton("more", tr("Options of this view"))),
      warning_(wrappingLabel({}, "error")) {
  withRole(this, "card");
  setAccessibleName(name);
  setFocusPolicy(Qt::ClickFocus);

  controls_->setContentsMargins(6, 0, 0, 0);
  controls_->setSpacing(6);
  controls_->addLayout(buttons_);
  buttons_->setSpacing(0);
  buttons_->addWidget(camera_);
  buttons_->addWidget(more_);
  more_->setMenu(new QMenu(more_));
  more_->setPopupMode(QToolButton::InstantPopup);
  more_->hide();
  connect(camera_, &QToolButton::clicked, this, &ViewPanel::figureRequested);

  parts_->setContentsMargins({});
  parts_->setSpacing(0);
  parts_->addWidget(warning_);
  warning_->setContentsMargins(8, 2, 8, 2);
  warning_->hide();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(5, 5, 5, 5);
  layout->setSpacing(3);
  layout->addLayout(controls_);
  layout->addWidget(body_, 1);

  // The keys and Ctrl+C act on the view with the focus, so it is marked.
  connect(qApp, &QApplication::focusChanged, this, [this](const QWidget* /*old*/, const QWidget* now) {
    if (const bool within = isAncestorOf(now); within != property("focused").toBool())
      setStyleFlag(this, "focused", within);
  });
}

void ViewPanel::addControl(QWidget* control, int stretch) {
  controls_->insertWidget(controls_->count() - 1, control, stretch);
  setTabOrder(control, camera_);
}

void ViewPanel::prependControl(QWidget* control) {
  controls_->insertWidget(0, control);
  controls_->setContentsMargins(2, 0, 0, 0);
}

void ViewPanel::appendButton(QWidget* button) {
  buttons_->addWidget(button);
  setTabOrder(more_, button);
}

QMenu& ViewPanel::menu() {
  more_->show();
  return *more_->menu();
}

void ViewPanel::addToPicture(QWidget* part, int stretch) {
  parts_->insertWidget(parts_->count() - 1, part, stretch);
}

void ViewPanel::setWarning(const QString& text) {
  warning_->setText(text);
  warning_->setVisible(!text.isEmpty());
}

std::optional<FigureText> ViewPanel::figureText() const {
  return title() == titleOfFigureText_ ? figureText_ : std::nullopt;
}

void ViewPanel::setFigureText(FigureText text, const QString& viewTitle) {
  figureText_ = std::move(text);
  titleOfFigureText_ = viewTitle;
}

QImage ViewPanel::picture() const {
  QImage view = grabOpaque(*body_->parentWidget(), body_->geometry());
  Legend key;
  key.resize(body_->width(), 1);
  key.setEntries(caption());
  if (key.entries().empty()) return view;

  QImage whole((body_->size() + QSize(0, key.height())) * view.devicePixelRatio(), view.format());
  whole.setDevicePixelRatio(view.devicePixelRatio());
  whole.fill(theme().surface);
  QPainter painter(&whole);
  painter.drawImage(0, 0, view);
  key.render(&painter, {0, body_->height()}, {}, DrawChildren);
  return whole;
}

void ViewPanel::takeBodyBack() {
  qobject_cast<QVBoxLayout*>(layout())->addWidget(body_, 1);
}

void ViewPanel::copy() const {
  QApplication::clipboard()->setImage(picture());
}

QImage grabOpaque(QWidget& widget, const QRect& area) {
  return widget.grab(area).toImage().convertToFormat(QImage::Format_RGB32);
}

}  // namespace warplens::widgets
