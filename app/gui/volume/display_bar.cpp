#include "app/gui/volume/display_bar.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QSlider>
#include <numeric>

#include "base/format.hpp"
#include "widgets/chrome/buttons.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/forms/number_edit.hpp"

namespace warplens::gui {

using Settings = VolumeDisplay::Settings;

template <class T>
QComboBox* DisplayBar::addChoice(const QString& name, const QStringList& items, T Settings::* setting) {
  auto* box = new QComboBox;
  box->setAccessibleName(name);
  box->setToolTip(name);
  box->addItems(items);
  connect(box, &QComboBox::currentIndexChanged, this,
          [this, setting](int index) { display_->set(setting, static_cast<T>(index)); });
  connect(display_, &VolumeDisplay::settingsChanged, box,
          [this, box, setting] { box->setCurrentIndex(static_cast<int>(display_->settings().*setting)); });
  layout_->addWidget(box);
  return box;
}

DisplayBar::DisplayBar(VolumeDisplay& display)
    : display_(&display), layout_(new QHBoxLayout(this)), shown_(display.settings().window) {
  layout_->setContentsMargins({});
  layout_->setSpacing(4);
  addChoice(tr("Projection"), {tr("Slices"), tr("Max. projection"), tr("Min. projection")},
            &Settings::projection)
      ->setToolTip(tr("Show slices, or the brightest or darkest voxel behind each pixel"));
  QStringList maps;
  for (const widgets::ColorMap& map : widgets::colorMaps()) maps << map.name;
  addChoice(tr("Colour map"), maps, &Settings::colorMap);
  level_ = addNumber(tr("Level"), tr("The value in the middle of the colour map"), -infinity);
  width_ = addNumber(tr("Window"), tr("How many values the colour map spans"), 0);
  level_->setAutomatic(std::midpoint(shown_.low, shown_.high));
  width_->setAutomatic(shown_.width());
  addOverlayControls();
  connect(display_, &VolumeDisplay::settingsChanged, this, &DisplayBar::showWindow);
  connect(display_, &VolumeDisplay::contrastChanged, this, [this] {
    const Interval automatic = display_->contrast().window;
    level_->setAutomatic(std::midpoint(automatic.low, automatic.high));
    width_->setAutomatic(automatic.width());
    if (shown_ != automatic) return;
    level_->setText({});
    width_->setText({});
  });
}

widgets::NumberEdit* DisplayBar::addNumber(const QString& name, const QString& help, double least) {
  auto* edit = new widgets::NumberEdit(false, {least, infinity});
  edit->setAccessibleName(name);
  edit->setToolTip(
      tr("%1. Dragging on a slice with the right button sets it too; blank is automatic").arg(help));
  edit->setMaximumWidth(edit->sizeHint().width() * 3 / 2);
  connect(edit, &widgets::NumberEdit::edited, this, &DisplayBar::takeWindow);
  // What was typed may be no number.
  connect(edit, &QAbstractSpinBox::editingFinished, this, [this] {
    if (!(typed().width() > 0)) fillBoxes();
  });
  layout_->addSpacing(2);
  layout_->addWidget(widgets::plainLabel(name, "muted"));
  layout_->addWidget(edit, 1);
  return edit;
}

void DisplayBar::addOverlayControls() {
  layout_->addStretch();
  layout_->addWidget(widgets::plainLabel(tr("Overlay"), "muted"));
  addChoice(tr("Overlay"), {tr("Fill"), tr("Outline"), tr("None")}, &Settings::style);
  auto* opacity = new QSlider(Qt::Horizontal);
  opacity->setAccessibleName(tr("Opacity of the overlay"));
  opacity->setToolTip(opacity->accessibleName());
  opacity->setRange(0, 100);
  opacity->setMinimumWidth(40);
  opacity->setMaximumWidth(120);
  connect(opacity, &QSlider::valueChanged, this,
          [this](int percent) { display_->set(&Settings::opacity, percent / 100.0); });
  layout_->addWidget(opacity, 1);

  QToolButton* crosshair = widgets::iconButton("crosshair", tr("Show the crosshair"));
  crosshair->setCheckable(true);
  connect(crosshair, &QToolButton::toggled, this,
          [this](bool shown) { display_->set(&Settings::showsCrosshair, shown); });
  layout_->addWidget(crosshair);

  const auto follow = [this, opacity, crosshair] {
    opacity->setValue(qRound(100 * display_->settings().opacity));
    crosshair->setChecked(display_->settings().showsCrosshair);
  };
  connect(display_, &VolumeDisplay::settingsChanged, this, follow);
  follow();
}

Interval DisplayBar::typed() const {
  bool hasLevel = false;
  const double level = level_->effectiveText().toDouble(&hasLevel);
  const double width = hasLevel ? width_->effectiveText().toDouble() : 0;
  return {level - width / 2, level + width / 2};
}

void DisplayBar::takeWindow() {
  if (typed().width() > 0) shown_ = typed();
  display_->set(&Settings::window, shown_);
}

void DisplayBar::showWindow() {
  if (std::exchange(shown_, display_->settings().window) != shown_) fillBoxes();
}

void DisplayBar::fillBoxes() {
  const Interval window = shown_;
  const auto toText = [&](double value) {
    return QString::number(roundToPrecision(value, window.width() / 100), 'g', 15);
  };
  level_->setText(toText(std::midpoint(window.low, window.high)));
  width_->setText(toText(window.width()));
}

}  // namespace warplens::gui
