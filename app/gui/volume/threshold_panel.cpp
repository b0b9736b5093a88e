#include "app/gui/volume/threshold_panel.hpp"

#include "widgets/chrome/buttons.hpp"
#include "widgets/plots/threshold_plot.hpp"

namespace warplens::gui {

ThresholdPanel::ThresholdPanel(Workspace& workspace, NodeId histogram, widgets::ThresholdPlot* plot,
                               const VolumeDisplay& display)
    : HistogramPanel(workspace, histogram, plot),
      workspace_(&workspace),
      source_(workspace.document().dataOf(histogram)),
      plot_(plot),
      channel_(workspace.jobs()) {
  addSuggestions();
  connect(plot, &widgets::ThresholdPlot::thresholdsDragged, this, &ThresholdPanel::setThresholds);
  connect(workspace_, &Workspace::statusChanged, this, &ThresholdPanel::showThresholdsOf);
  for (const NodeId step : workspace.document().stepsOf(source_)) showThresholdsOf(step);
  const auto showBounds = [&display, plot] { plot->setClusterBounds(display.keys().clusterBounds); };
  connect(&display, &VolumeDisplay::overlayChanged, this, showBounds);
  showBounds();
  connect(&channel_, &Channel::failed, workspace_, &Workspace::failed);
}

void ThresholdPanel::detach() {
  HistogramPanel::detach();
  channel_.invalidate();
}

void ThresholdPanel::showThresholdsOf(NodeId id) {
  const model::Node& step = workspace_->document().at(id);
  const model::View* view = step.descriptor().findView(model::ViewKind::thresholds, DataKind::volume);
  if (view == nullptr || workspace_->document().dataOf(id) != source_) return;
  dark_ = step.parameters[view->field(model::Role::dark)] == true;
  // A threshold that is left blank is known once it has been fitted.
  const NodeState& state = workspace_->state(id);
  const Json& known = state.status == Status::ready && state.result ? state.result->chosen : step.parameters;
  const Json& low = known[view->field(model::Role::low)];
  const Json& high = known[view->field(model::Role::high)];
  if (low.is_number() && high.is_number()) plot_->setThresholds({low, high}, dark_);
}

void ThresholdPanel::addSuggestions() {
  QToolButton* button = widgets::menuButton(tr("Suggest"));
  button->setToolTip(
      tr("Set the thresholds from the peaks of the histogram, or from classes found by multi-Otsu"));
  addControl(button);
  connect(button->menu(), &QMenu::aboutToShow, this, [this, menu = button->menu()] {
    const QString outermost = dark_ ? tr("Darkest") : tr("Brightest");
    menu->clear();
    menu->addAction(tr("&Fitted to the Histogram"), this, [this] { suggest(std::nullopt); });
    menu->addSeparator();
    menu->addAction(tr("%1 of 3 Classes, &Grown into the Middle One").arg(outermost), this,
                    [this] { suggest(model::ThresholdRecipe{}); });
    for (int classes = 2; classes <= 5; ++classes) {
      menu->addAction(tr("%1 of &%2 Classes").arg(outermost).arg(classes), this, [this, classes] {
        suggest(model::ThresholdRecipe{.classes = classes, .growsIntoNext = false});
      });
    }
  });
}

void ThresholdPanel::suggest(std::optional<model::ThresholdRecipe> recipe) {
  channel_.ask(tr("Suggesting thresholds"),
               model::ThresholdsQuery{workspace_->volume(source_).node, recipe, dark_},
               [this](Interval thresholds) { setThresholds(thresholds); });
}

void ThresholdPanel::setThresholds(Interval thresholds) {
  const model::Descriptor& analysis = model::analysisWithView(model::ViewKind::thresholds, DataKind::volume);
  const model::View& view = *analysis.findView(model::ViewKind::thresholds, DataKind::volume);
  workspace_->session().setParameters(
      workspace_->chooseAnalysis(source_, analysis.id),
      {{view.field(model::Role::low), thresholds.low}, {view.field(model::Role::high), thresholds.high}});
}

}  // namespace warplens::gui
