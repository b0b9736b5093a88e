#include "app/gui/tabs/volume_tab.hpp"

#include <QSplitter>

#include "app/gui/tabs/volume_details.hpp"
#include "app/gui/volume/display_bar.hpp"
#include "app/gui/volume/display_feed.hpp"
#include "app/gui/volume/scene_panel.hpp"
#include "app/gui/volume/slice_panel.hpp"
#include "app/gui/volume/threshold_panel.hpp"
#include "widgets/chrome/buttons.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/plots/threshold_plot.hpp"

namespace warplens::gui {

VolumeTab::VolumeTab(Workspace& workspace, NodeId source, QWidget* parent)
    : DataTab(workspace, source, parent),
      display_(new VolumeDisplay(workspace.volume(source), workspace.profile(source), this)) {
  new DisplayFeed(workspace, source, *display_);
  addContent(new DisplayBar(*display_), 0);
  addContent(makeLegend(), 0);
  if (const std::string& emptiness = workspace.profile(source).emptiness; !emptiness.empty()) {
    addContent(widgets::wrappingLabel(tr("%1, so there is nothing to segment.").arg(widgets::toQt(emptiness)),
                                      "bubble"),
               0);
  }
  QSplitter* halves = addSplitter(Qt::Vertical);
  addViews(*halves);
  bottom_ = addSplitter(Qt::Horizontal, halves);
  bottom_->addWidget(enlargeable(makeView<VolumeDetails>(source, *display_)));
  share(*halves, {72, 28});
  addAction(tr("Fill the Tab"), tr("Ctrl+M"), this,
            [this] { enlarge(covered_.empty() ? &currentView() : nullptr); });
}

std::vector<Restorable*> VolumeTab::restorableViews() const {
  std::vector<Restorable*> found;
  for (widgets::ViewPanel* panel : findChildren<widgets::ViewPanel*>()) {
    if (auto* view = dynamic_cast<Restorable*>(panel)) found.push_back(view);
  }
  return found;
}

Json VolumeTab::state() const {
  const VolumeDisplay::Settings& settings = display_->settings();
  Json state{{"window", {settings.window.low, settings.window.high}},
             {"color_map", settings.colorMap},
             {"projection", settings.projection},
             {"overlay", settings.style},
             {"opacity", settings.opacity},
             {"shows_crosshair", settings.showsCrosshair},
             {"crosshair", display_->crosshair()}};
  for (const Restorable* view : restorableViews()) state["panels"].push_back(view->state());
  return state;
}

void VolumeTab::restore(const Json& state) {
  const auto choice = [&](const char* key, Index count) {
    return std::clamp(state.at(key).get<int>(), 0, static_cast<int>(count) - 1);
  };
  display_->set(&VolumeDisplay::Settings::window,
                Interval{state.at("window").at(0), state.at("window").at(1)});
  display_->set(&VolumeDisplay::Settings::colorMap, choice("color_map", std::ssize(widgets::colorMaps())));
  display_->set(&VolumeDisplay::Settings::projection, static_cast<Projection>(choice("projection", 3)));
  display_->set(&VolumeDisplay::Settings::style,
                static_cast<VolumeDisplay::OverlayStyle>(choice("overlay", 3)));
  display_->set(&VolumeDisplay::Settings::opacity, std::clamp(state.at("opacity").get<double>(), 0.0, 1.0));
  display_->set(&VolumeDisplay::Settings::showsCrosshair, state.at("shows_crosshair").get<bool>());
  display_->moveCrosshair(state.at("crosshair").get<Shape>());

  const auto nameOfView = [](const Json& one) { return std::pair(one.at("view"), one.value("plane", "")); };
  for (Restorable* view : restorableViews()) {
    for (const Json& one : state.at("panels")) {
      if (nameOfView(one) == nameOfView(view->state())) view->restore(one);
    }
  }
}

QWidget* VolumeTab::makeLegend() {
  auto* legend = new widgets::Legend;
  const auto fill = [this, legend] { legend->setEntries(display_->legend()); };
  connect(display_, &VolumeDisplay::overlayChanged, legend, fill);
  connect(display_, &VolumeDisplay::settingsChanged, legend, fill);
  fill();
  return legend;
}

void VolumeTab::addViews(QSplitter& outer) {
  const model::VolumeInfo& volume = display_->volume();
  const std::array layouts = widgets::layOutSlices(volume.geometry);
  const auto sliceOf = [this](const widgets::SliceLayout& layout) {
    return enlargeable(makeView<SlicePanel>(*display_, layout));
  };
  if (const std::optional<widgets::SliceLayout> only = widgets::onlySlice(volume.shape, volume.geometry)) {
    outer.addWidget(sliceOf(*only));
    return;
  }
  QSplitter* lines = addSplitter(Qt::Vertical, &outer);
  QSplitter* upper = addSplitter(Qt::Horizontal, lines);
  QSplitter* lower = addSplitter(Qt::Horizontal, lines);
  upper->addWidget(sliceOf(layouts[0]));
  upper->addWidget(enlargeable(makeView<ScenePanel>(*display_)));
  lower->addWidget(sliceOf(layouts[1]));
  lower->addWidget(sliceOf(layouts[2]));
  for (QSplitter* splitter : {lines, upper, lower}) share(*splitter, {1, 1});
}

void VolumeTab::stepAdded(const model::Node& step) {
  if (step.descriptor().findView(model::ViewKind::histogram, DataKind::volume) == nullptr) return;
  bottom_->insertWidget(
      0, enlargeable(makeView<ThresholdPanel>(step.id, new widgets::ThresholdPlot, *display_)));
  share(*bottom_, {1, 1});
}

void VolumeTab::stepRemoving(const model::Node& step) {
  for (ThresholdPanel* panel : findChildren<ThresholdPanel*>()) {
    if (panel->step() != step.id) continue;
    enlarge(nullptr);
    enlargeButtons_.erase(panel);
    panel->detach();
    panel->setParent(nullptr);
    panel->deleteLater();
  }
}

widgets::ViewPanel* VolumeTab::enlargeable(widgets::ViewPanel* panel) {
  QToolButton* button = enlargeButtons_[panel] = widgets::iconButton("expand", tr("Fill the tab (Ctrl+M)"));
  button->setCheckable(true);
  connect(button, &QToolButton::clicked, this, [this, panel](bool on) { enlarge(on ? panel : nullptr); });
  panel->appendButton(button);
  return panel;
}

void VolumeTab::enlarge(const widgets::ViewPanel* panel) {
  for (QWidget* other : std::exchange(covered_, {})) other->show();
  for (const auto& [one, button] : enlargeButtons_) button->setChecked(one == panel);
  for (const QWidget* part = panel; part != nullptr; part = qobject_cast<QSplitter*>(part->parentWidget())) {
    const auto* splitter = qobject_cast<QSplitter*>(part->parentWidget());
    for (int index = 0; splitter != nullptr && index < splitter->count(); ++index) {
      if (splitter->widget(index) != part) covered_.push_back(splitter->widget(index));
    }
  }
  for (QWidget* other : covered_) other->hide();
}

}  // namespace warplens::gui
