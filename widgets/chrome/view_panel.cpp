#include "widgets/chrome/view_panel.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QToolButton>

#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {
namespace {

QWidget* makeCamera(ViewPanel& panel) {
  auto* camera = new QToolButton;
  camera->setIcon(icon("camera"));
  camera->setToolTip(ViewPanel::tr("Save a picture of this view"));
  camera->setAccessibleName(camera->toolTip());
  QObject::connect(camera, &QToolButton::clicked, &panel, &ViewPanel::pictureRequested);
  return camera;
}

}  // namespace

ViewPanel::ViewPanel(const QString& name, QWidget* parent)
    : QFrame(parent),
      controls_(new QHBoxLayout),
      body_(new QWidget),
      parts_(new QVBoxLayout(body_)),
      camera_(makeCamera(*this)),
      warning_(wrappingLabel({}, "error")) {
  withRole(this, "card");
  setAccessibleName(name);
  setFocusPolicy(Qt::ClickFocus);

  controls_->setContentsMargins(6, 0, 0, 0);
  controls_->setSpacing(6);
  controls_->addWidget(camera_);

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

void ViewPanel::addToPicture(QWidget* part, int stretch) {
  parts_->insertWidget(parts_->count() - 1, part, stretch);
}

void ViewPanel::setWarning(const QString& text) {
  warning_->setText(text);
  warning_->setVisible(!text.isEmpty());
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
