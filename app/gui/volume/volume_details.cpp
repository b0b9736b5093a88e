#include "app/gui/volume/volume_details.hpp"

#include <QPushButton>

#include "app/gui/details/result_pages.hpp"
#include "app/gui/details/rows_page.hpp"
#include "app/gui/volume/fraction_page.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

VolumeDetails::VolumeDetails(Session& session, SourceId volume, VolumeDisplay& display)
    : session_(&session), volume_(volume), display_(&display) {
  connect(session_, &Session::stepAdded, this, &VolumeDetails::addPageOf);
  connect(session_, &Session::stepRemoving, this, &VolumeDetails::remove);
  connect(session_, &Session::sourceOpened, this, &VolumeDetails::addObjects);
  connect(session_, &Session::sourceClosing, this, [this](SourceId id) {
    if (const std::optional<StepId> step = session_->document().at(id).measuredBy) remove(*step);
  });
  connect(session_, &Session::activated, this, &VolumeDetails::followActiveStep);
  connect(session_, &Session::statusChanged, this, &VolumeDetails::showWarning);
  connect(this, &PagesPanel::pageChanged, this, &VolumeDetails::showWarning);
}

void VolumeDetails::addPageOf(StepId step) {
  const project::Step& recipe = session_->document().at(step);
  if (recipe.source != volume_) return;
  if (recipe.analysis == "hysteresis") add(step, new FractionPage(*session_, step, *display_));
  if (recipe.analysis == "kmeans") add(step, new ListPage(tr("Clusters"), {}, *session_, step));
}

void VolumeDetails::addObjects(SourceId objects) {
  const std::optional<StepId> step = session_->document().at(objects).measuredBy;
  if (!step || session_->volumeOf(objects) != volume_) return;
  auto* rows = new RowsPage(tr("Objects"), *session_, objects);
  auto* plot = widgets::withRole(new QPushButton(tr("Plot")), "link");
  plot->setToolTip(tr("Plot, brush and cluster the objects, in a tab of their own"));
  connect(plot, &QPushButton::clicked, this, [this, objects] { session_->activate(objects); });
  rows->addControl(plot);
  add(*step, rows);
  followActiveStep();
}

void VolumeDetails::add(StepId step, DetailPage* page) {
  pages_[step] = page;
  addPage(page);
}

void VolumeDetails::remove(StepId step) {
  if (const auto entry = pages_.extract(step)) removePage(entry.mapped());
}

void VolumeDetails::followActiveStep() {
  const std::optional<StepId> step = session_->activeStep(volume_);
  if (step && pages_.contains(*step)) bringUp(pages_.at(*step));
}

void VolumeDetails::showWarning() {
  for (const auto& [step, shown] : pages_) {
    if (shown == page(currentIndex())) setWarning(session_->state(step).warning());
  }
}

}  // namespace warplens::gui
