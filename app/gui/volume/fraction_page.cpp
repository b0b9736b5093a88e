#include "app/gui/volume/fraction_page.hpp"

#include <QComboBox>

#include "widgets/plots/curve_plot.hpp"

namespace warplens::gui {

FractionPage::FractionPage(Session& session, StepId hysteresis, VolumeDisplay& display)
    : ResultPage(tr("Profile"), session, hysteresis),
      display_(&display),
      axis_(new QComboBox),
      plot_(new widgets::CurvePlot({}, tr("Share, %"), 0)),
      channel_(session.jobs(), Lane::views, Channel::Outdated::finishes) {
  axis_->setAccessibleName(tr("Axis of the profile"));
  for (int axis = 0; axis < 3; ++axis) axis_->addItem(tr("Along %1").arg(axisLetter(axis)));
  axis_->setCurrentIndex(display.whole().shape[2] > 1 ? 2 : 1);
  addControl(axis_);
  addPart(plot_);
  watch(channel_);
  connect(axis_, &QComboBox::currentIndexChanged, this, &FractionPage::showCurve);
  connect(plot_, &widgets::CurvePlot::picked, this,
          [this](int slice) { display_->moveSlice(axis_->currentIndex(), slice); });
  connect(display_, &VolumeDisplay::marksChanged, this, &FractionPage::showMark);
}

void FractionPage::showResult(const std::shared_ptr<const project::Result>& result) {
  const auto& found = std::get<project::SegmentationPicture>(result->picture);
  channel_.request(
      tr("Counting each slice"),
      [mask = found.masks.foreground](const Executor& executor) { return profilesOf(executor, mask); },
      [this, first = found.volume.box().first](Profiles profiles) {
        profiles_ = std::move(profiles);
        first_ = first;
        setNote({});
        showCurve();
      });
}

void FractionPage::showCurve() {
  const int axis = axis_->currentIndex();
  QPolygonF points;
  for (auto slice = static_cast<double>(first_.at(axis)); const double share : profiles_.at(axis))
    points << QPointF(slice++, 100 * share);
  plot_->setXTitle(tr("Slice %1").arg(axisLetter(axis)));
  plot_->setPoints(std::move(points), static_cast<int>(display_->whole().shape.at(axis) - 1));
  showMark();
}

void FractionPage::showMark() {
  plot_->setMark(static_cast<int>(display_->crosshair().at(axis_->currentIndex())));
}

}  // namespace warplens::gui
