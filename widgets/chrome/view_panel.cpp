#include "widgets/chrome/view_panel.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QToolButton>

#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {

ViewPanel::ViewPanel(const QString& name, QWidget* parent)
    : QFrame(parent), controls_(new QHBoxLayout), body_(new QWidget), parts_(new QVBoxLayout(body_)) {
  withRole(this, "card");
  setAccessibleName(name);
  setFocusPolicy(Qt::ClickFocus);

  auto* camera = new QToolButton;
  camera->setIcon(icon("camera"));
  camera->setToolTip(tr("Save a picture of this view"));
  camera->setAccessibleName(camera->toolTip());
  connect(camera, &QToolButton::clicked, this, &ViewPanel::pictureRequested);
  controls_->setContentsMargins(6, 0, 0, 0);
  controls_->setSpacing(6);
  controls_->addWidget(camera);

  parts_->setContentsMargins({});
  parts_->setSpacing(0);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(5, 5, 5, 5);
  layout->setSpacing(3);
  layout->addLayout(controls_);
  layout->addWidget(body_, 1);
}

void ViewPanel::addControl(QWidget* control, int stretch) {
  controls_->insertWidget(controls_->count() - 1, control, stretch);
}

void ViewPanel::addToPicture(QWidget* part, int stretch) {
  parts_->addWidget(part, stretch);
}

QImage ViewPanel::picture() const {
  return grabOpaque(*body_->parentWidget(), body_->geometry());
}

void ViewPanel::copy() const {
  QApplication::clipboard()->setImage(picture());
}

QImage grabOpaque(QWidget& widget, const QRect& area) {
  return widget.grab(area).toImage().convertToFormat(QImage::Format_RGB32);
}

}  // namespace warplens::widgets
