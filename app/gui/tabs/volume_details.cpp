#include "app/gui/tabs/volume_details.hpp"

#include <QPushButton>

#include "app/gui/details/rows_page.hpp"
#include "app/gui/tabs/page_table.hpp"
#include "app/model/lines.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

VolumeDetails::VolumeDetails(Workspace& workspace, NodeId volume, VolumeDisplay& display)
    : workspace_(&workspace), volume_(volume), display_(&display) {
  connect(workspace_, &Workspace::stepAdded, this, &VolumeDetails::addPageOf);
  connect(workspace_, &Workspace::stepRemoving, this, &VolumeDetails::remove);
  connect(workspace_, &Workspace::dataOpened, this, &VolumeDetails::addObjects);
  connect(workspace_, &Workspace::dataClosing, this, [this](NodeId id) {
    if (const std::optional<NodeId> step = workspace_->document().measurerOf(id)) remove(*step);
  });
  connect(workspace_, &Workspace::activated, this, &VolumeDetails::followActiveStep);
  connect(workspace_, &Workspace::statesChanged, this, &VolumeDetails::showWarning);
  connect(this, &PagesPanel::pageChanged, this, &VolumeDetails::showWarning);
}

void VolumeDetails::addPageOf(NodeId step) {
  if (workspace_->document().dataOf(step) != volume_) return;
  for (const model::View& view : workspace_->document().at(step).descriptor().views) {
    if (DetailPage* page = view.onlyFor != DataKind::table
                               ? makePage({*workspace_, step, view}, {.display = display_})
                               : nullptr)
      add(step, page);
  }
  followActiveStep();
}

void VolumeDetails::addObjects(NodeId objects) {
  const std::optional<NodeId> step = workspace_->document().measurerOf(objects);
  if (!step || workspace_->document().dataOf(*step) != volume_) return;
  auto* rows = new RowsPage(tr("Objects"), *workspace_, objects);
  auto* plot = widgets::withRole(new QPushButton(tr("Plot")), "link");
  plot->setToolTip(tr("Plot, brush and cluster the objects, in a tab of their own"));
  connect(plot, &QPushButton::clicked, this, [this, objects] { workspace_->activate(objects); });
  rows->addControl(plot);
  add(*step, rows);
  followActiveStep();
}

void VolumeDetails::add(NodeId step, DetailPage* page) {
  pages_.emplace(step, page);
  addPage(page);
}

void VolumeDetails::remove(NodeId step) {
  while (const auto entry = pages_.extract(step)) removePage(entry.mapped());
}

// The pages follow the active step, since those of different steps may have the same name.
void VolumeDetails::followActiveStep() {
  const model::Document& document = workspace_->document();
  const std::optional<NodeId> active = workspace_->activeStep(volume_);
  if (!active || !document.shows(*active)) return;
  const auto hasPages = [&](NodeId id) { return pages_.contains(id) && !document.at(id).isOff; };
  const NodeId shown = findAlongMasks(document, *active, hasPages)
                           .value_or(thresholderFor(document, *active).value_or(*active));
  DetailPage* first = nullptr;
  for (const auto& [step, one] : pages_) {
    const bool hasRows = qobject_cast<RowsPage*>(one) != nullptr;
    if (step == shown) setListed(one, true);
    if (step == shown && (first == nullptr || hasRows)) first = one;
  }
  if (first != nullptr && std::exchange(first_, first) != first) bringUp(first);
  for (const auto& [step, one] : pages_)
    setListed(one, step == shown || qobject_cast<RowsPage*>(one) != nullptr);
}

void VolumeDetails::showWarning() {
  for (const auto& [step, shown] : pages_) {
    if (shown == currentPage()) setWarning(warningOf(workspace_->state(step)));
  }
}

}  // namespace warplens::gui
