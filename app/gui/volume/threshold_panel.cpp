#include "app/gui/volume/threshold_panel.hpp"

#include "app/model/wiring.hpp"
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
  connect(plot, &widgets::ThresholdPlot::thresholdsDragged, this, &ThresholdPanel::takeThresholds);
  connect(workspace_, &Workspace::statusChanged, this, [this](NodeId id) {
    if (workspace_->document().dataOf(id) == source_ && id == thresholder()) showThresholds();
  });
  // The document must not be changed while it tells of a change.
  const auto followSoon = [this](NodeId id) {
    if (workspace_->document().dataOf(id) == source_)
      workspace_->jobs().inNextTurn(this, [this] { followThresholder(); });
  };
  connect(workspace_, &Workspace::activated, this, followSoon);
  connect(workspace_, &Workspace::parametersChanged, this, followSoon);
  showThresholds();
  const auto showBounds = [&display, plot] { plot->setClusterBounds(display.keys().clusterBounds); };
  connect(&display, &VolumeDisplay::overlayChanged, this, showBounds);
  showBounds();
  connect(&channel_, &Channel::failed, workspace_, &Workspace::failed);
}

void ThresholdPanel::detach() {
  HistogramPanel::detach();
  channel_.invalidate();
}

std::optional<NodeId> ThresholdPanel::thresholder() const {
  const model::Document& document = workspace_->document();
  if (!document.shows(step())) return std::nullopt;
  const NodeId active = workspace_->activeStep(source_).value_or(source_);
  return thresholderFor(document, document.shows(active) ? active : source_);
}

void ThresholdPanel::followThresholder() {
  const std::optional<NodeId> id = thresholder();
  if (!id) return;
  showThresholds();
  workspace_->session().adjust([&](model::Document& document) {
    if (document.at(step()).data() != document.at(*id).data()) forgetValues(document, step());
    document.change(step(), [&](model::Node& histogram) { histogram.inputs = document.at(*id).inputs; });
  });
}

void ThresholdPanel::showThresholds() {
  const std::optional<NodeId> id = thresholder();
  if (!id) return;
  const model::Node& step = workspace_->document().at(*id);
  const model::View* view = step.descriptor().findView(model::ViewKind::thresholds, DataKind::volume);
  dark_ = step.parameters[view->field(model::Role::dark)] == true;
  plot_->setLimit(
      model::optionalAt<double>(step.parameters, view->field(model::Role::limit)).value_or(infinity));
  // A threshold that is left blank is known once it has been fitted.
  const NodeState& state = workspace_->state(*id);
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
    menu->addAction(tr("%1 of 3 Classes, &Plus Connected Middle Class (Multi-Otsu)").arg(outermost), this,
                    [this] { suggest(model::ThresholdRecipe{}); });
    for (int classes = 2; classes <= 5; ++classes) {
      const QString method = classes == 2 ? tr("Otsu") : tr("Multi-Otsu");
      menu->addAction(
          tr("%1 of &%2 Classes (%3)").arg(outermost).arg(classes).arg(method), this,
          [this, classes] { suggest(model::ThresholdRecipe{.classes = classes, .growsIntoNext = false}); });
    }
  });
}

void ThresholdPanel::suggest(std::optional<model::ThresholdRecipe> recipe) {
  const std::optional<NodeId> id = thresholder();
  if (!id) return;
  channel_.ask(tr("Suggesting thresholds"), model::ThresholdsQuery{*id, recipe, dark_},
               [this](Interval thresholds) { takeThresholds(thresholds); });
}

void ThresholdPanel::takeThresholds(Interval thresholds) {
  if (const std::optional<NodeId> id = thresholder()) setThresholds(*workspace_, *id, thresholds);
}

void setThresholds(Workspace& workspace, NodeId step, Interval thresholds) {
  const model::View& view =
      *workspace.document().at(step).descriptor().findView(model::ViewKind::thresholds, DataKind::volume);
  if (workspace.activeStep(workspace.document().dataOf(step)) != step) workspace.activate(step);
  workspace.session().setParameters(step, {{view.field(model::Role::low), thresholds.low},
                                           {view.field(model::Role::high), thresholds.high}});
}

}  // namespace warplens::gui
