#include "app/gui/tabs/volume_tab.hpp"

#include <QComboBox>
#include <QSettings>
#include <QSplitter>

#include "app/gui/tabs/volume_details.hpp"
#include "app/gui/volume/channel_feed.hpp"
#include "app/gui/volume/choice_bar.hpp"
#include "app/gui/volume/display_bar.hpp"
#include "app/gui/volume/display_feed.hpp"
#include "app/gui/volume/scene_panel.hpp"
#include "app/gui/volume/slice_panel.hpp"
#include "app/gui/volume/threshold_panel.hpp"
#include "app/gui/volume/tool_link.hpp"
#include "widgets/chrome/buttons.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/plots/threshold_plot.hpp"

namespace warplens::gui {

VolumeTab::VolumeTab(Workspace& workspace, NodeId source, QWidget* parent)
    : DataTab(workspace, source, parent),
      display_(new VolumeDisplay(workspace.volume(source), workspace.profile(source), this)) {
  new DisplayFeed(workspace, source, *display_);
  new ChannelFeed(workspace, source, *display_);
  new ToolLink(workspace, source, *display_);
  addContent(new DisplayBar(*display_), 0);
  auto* choices = new ChoiceBar(workspace, *display_);
  layouts_ = choices->addBox(tr("Layout"));
  addContent(choices, 0);
  if (const std::string& emptiness = workspace.profile(source).emptiness; !emptiness.empty()) {
    addContent(widgets::wrappingLabel(tr("%1, so there is nothing to segment.").arg(widgets::toQt(emptiness)),
                                      "bubble"),
               0);
  }
  QSplitter* halves = addSplitter(Qt::Vertical);
  addViews(*halves);
  addLayouts();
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
             {"crosshair", display_->crosshair()},
             {"blends_channels", settings.blendsChannels},
             {"color_column", settings.colorColumn},
             {"layout", layouts_->currentIndex()}};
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
  display_->set(&VolumeDisplay::Settings::blendsChannels, state.value("blends_channels", false));
  display_->set(&VolumeDisplay::Settings::colorColumn, state.value("color_column", ""));
  layouts_->setCurrentIndex(std::clamp(state.value("layout", 0), 0, layouts_->count() - 1));

  const auto nameOfView = [](const Json& one) { return std::pair(one.at("view"), one.value("plane", "")); };
  for (Restorable* view : restorableViews()) {
    for (const Json& one : state.at("panels")) {
      if (nameOfView(one) == nameOfView(view->state())) view->restore(one);
    }
  }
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
  top_ = addSplitter(Qt::Horizontal, &outer);
  QSplitter* first = addSplitter(Qt::Horizontal, top_);
  addSplitter(Qt::Vertical, top_);
  pictures_ = {sliceOf(layouts[0]), sliceOf(layouts[1]), sliceOf(layouts[2]),
               enlargeable(makeView<ScenePanel>(*display_))};
  for (widgets::ViewPanel* picture : pictures_) first->addWidget(picture);
}

void VolumeTab::addLayouts() {
  static constexpr const char* layoutKey = "volume/layout";
  layouts_->addItem(tr("Four equal views"));
  for (const widgets::ViewPanel* picture : pictures_)
    layouts_->addItem(tr("%1 large").arg(picture->accessibleName()));
  layouts_->setVisible(!pictures_.empty());
  if (pictures_.empty()) return;
  layouts_->setCurrentIndex(std::clamp(QSettings().value(layoutKey, 1).toInt(), 0, layouts_->count() - 1));
  connect(layouts_, &QComboBox::currentIndexChanged, this, &VolumeTab::arrangeViews);
  connect(layouts_, &QComboBox::activated, this, [](int index) { QSettings().setValue(layoutKey, index); });
  arrangeViews();
}

void VolumeTab::arrangeViews() {
  enlarge(nullptr);
  const int large = layouts_->currentIndex() - 1;
  const bool areAlike = large < 0;
  const std::array parts{qobject_cast<QSplitter*>(top_->widget(0)),
                         qobject_cast<QSplitter*>(top_->widget(1))};
  top_->setOrientation(areAlike ? Qt::Vertical : Qt::Horizontal);
  parts[1]->setOrientation(areAlike ? Qt::Horizontal : Qt::Vertical);
  for (const int view : {0, 3, 1, 2}) {
    const bool isFirst = areAlike ? view == 0 || view == 3 : view == large;
    parts.at(isFirst ? 0 : 1)->addWidget(pictures_[view]);
  }
  for (QSplitter* part : parts) share(*part, QList<int>(part->count(), 1));
  share(*top_, {areAlike ? 1 : 2, 1});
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
