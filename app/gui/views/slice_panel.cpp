#include "app/gui/views/slice_panel.hpp"

#include <QSlider>

#include "compute/core/format.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/legend.hpp"
#include "widgets/volume/slice_view.hpp"

namespace warplens::gui {
namespace {

widgets::Legend::Entry greyRamp(Interval window) {
  const auto spell = [&](double value) {
    return widgets::toQt(formatNumber(roundToPrecision(value, window.width() / 50)));
  };
  return {spell(window.high), {Qt::black, Qt::white}, spell(window.low)};
}

}  // namespace

SlicePanel::SlicePanel(Session& session, Volume volume, Interval window, const widgets::SliceLayout& layout)
    : ViewPanel(widgets::toQt(layout.title)),
      volume_(std::move(volume)),
      window_(window),
      plane_(layout.plane),
      slider_(new QSlider(Qt::Horizontal)),
      position_(widgets::plainLabel({}, "muted")),
      view_(new widgets::SliceView(volume_.shape, volume_.geometry, layout)),
      legend_(new widgets::Legend),
      channel_(session.jobs(), Lane::views, Channel::Outdated::finishes) {
  const auto slices = static_cast<int>(volume_.shape.at(plane_.normal()));
  slider_->setAccessibleName(tr("%1 position").arg(accessibleName()));
  slider_->setRange(0, slices - 1);
  slider_->setValue(slices / 2);
  position_->setMinimumWidth(fontMetrics().horizontalAdvance(QString("x = %1 ").arg(slices)));

  addControl(widgets::plainLabel(accessibleName(), "heading"));
  addControl(slider_, 1);
  addControl(position_);
  addToPicture(view_, 1);
  addToPicture(legend_);
  legend_->setEntries({greyRamp(window_)});

  connect(slider_, &QSlider::valueChanged, this, &SlicePanel::refresh);
  connect(view_, &widgets::SliceView::stepped, this,
          [this](int steps) { slider_->setValue(slider_->value() + steps); });
  connect(&channel_, &Channel::failed, &session, &Session::failed);
  refresh();
}

void SlicePanel::setMask(Volume mask, bool hasGrey) {
  mask_ = std::move(mask);
  std::vector entries{greyRamp(window_), {tr("Foreground"), {widgets::foregroundColor}}};
  if (hasGrey) entries.push_back({tr("Between"), {widgets::undecidedColor}});
  legend_->setEntries(std::move(entries));
  refresh();
}

void SlicePanel::refresh() {
  using Layers = std::pair<std::optional<Slice>, std::optional<Slice>>;
  const Index position = slider_->value();
  // An earlier request that is still under way may yet put another position on the screen.
  if (position != shownPosition_) shownPosition_.reset();

  const auto fetch = [volume = shownPosition_ ? std::nullopt : std::optional(volume_), mask = mask_,
                      plane = plane_, position](const Executor& executor) {
    const auto cut = [&](const std::optional<Volume>& whole) {
      return whole ? std::optional(extractSlice(executor, *whole, plane, position)) : std::nullopt;
    };
    return Layers{cut(volume), cut(mask)};
  };
  channel_.request(tr("Cutting a slice"), fetch, [this, position](Layers layers) {
    if (!channel_.isBusy()) shownPosition_ = position;
    position_->setText(QString("%1 = %2").arg(std::string_view("xyz").at(plane_.normal())).arg(position));
    view_->setSlice(position, std::move(layers.first), window_, layers.second);
  });
}

}  // namespace warplens::gui
