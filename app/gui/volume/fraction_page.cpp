#include "app/gui/volume/fraction_page.hpp"

#include <QComboBox>

#include "widgets/plots/curve_plot.hpp"

namespace warplens::gui {

FractionPage::FractionPage(const PageContext& context, VolumeDisplay& display)
    : ResultPage(context),
      display_(&display),
      axis_(new QComboBox),
      plot_(new widgets::CurvePlot({}, tr("%1, %").arg(QString::fromStdString(context.view.maskName)), 0)),
      channel_(context.workspace.jobs()) {
  axis_->setAccessibleName(tr("Axis of the profile"));
  for (int axis = 0; axis < 3; ++axis) axis_->addItem(tr("Along %1").arg(axisLetter(axis)));
  axis_->setCurrentIndex(display.volume().shape[2] > 1 ? 2 : 1);
  addControl(axis_);
  addPart(plot_);
  watch(channel_);
  connect(axis_, &QComboBox::currentIndexChanged, this, &FractionPage::showCurve);
  connect(plot_, &widgets::CurvePlot::picked, this,
          [this](int slice) { display_->moveSlice(axis_->currentIndex(), slice); });
  connect(display_, &VolumeDisplay::marksChanged, this, &FractionPage::showMark);
}

void FractionPage::showResult(const model::ResultInfo& /*result*/) {
  channel_.ask(tr("Counting each slice"), model::FractionsQuery{step()},
               [this](model::SliceFractions fractions) {
                 fractions_ = std::move(fractions);
                 setNote({});
                 showCurve();
               });
}

void FractionPage::showCurve() {
  const int axis = axis_->currentIndex();
  QPolygonF points;
  for (auto slice = static_cast<double>(fractions_.first.at(axis));
       const double share : fractions_.along.at(axis))
    points << QPointF(slice++, 100 * share);
  plot_->setXTitle(tr("Slice %1").arg(axisLetter(axis)));
  plot_->setPoints(std::move(points), static_cast<int>(display_->volume().shape.at(axis) - 1));
  showMark();
}

void FractionPage::showMark() {
  plot_->setMark(static_cast<int>(display_->crosshair().at(axis_->currentIndex())));
}

}  // namespace warplens::gui
