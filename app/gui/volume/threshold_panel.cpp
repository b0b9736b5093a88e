#include "app/gui/volume/threshold_panel.hpp"

#include "app/project/fit_thresholds.hpp"
#include "widgets/chrome/buttons.hpp"
#include "widgets/plots/threshold_plot.hpp"

namespace warplens::gui {

ThresholdPanel::ThresholdPanel(Session& session, StepId histogram, widgets::ThresholdPlot* plot,
                               const VolumeDisplay& display)
    : HistogramPanel(session, histogram, plot),
      session_(&session),
      source_(session.document().at(histogram).source),
      channel_(session.jobs(), Lane::views, Channel::Outdated::finishes) {
  addSuggestions();
  connect(plot, &widgets::ThresholdPlot::thresholdsDragged, this, &ThresholdPanel::setThresholds);
  connect(session_, &Session::statusChanged, this, [this, plot](StepId id) {
    const project::Step& step = session_->document().at(id);
    if (step.source != source_ || step.analysis != "hysteresis") return;
    dark_ = step.parameters["dark"] == true;
    // A threshold that is left blank is known once it has been fitted.
    const StepState& state = session_->state(id);
    const Json& known =
        state.status == StepState::Status::ready && state.result ? state.result->chosen : step.parameters;
    const Json& low = known["low"];
    const Json& high = known["high"];
    if (low.is_number() && high.is_number()) plot->setThresholds({low, high}, dark_);
  });
  connect(&display, &VolumeDisplay::overlayChanged, this, [&display, plot] {
    const auto* phases = std::get_if<Phases>(&display.overlay().content);
    plot->setClusterBounds(phases != nullptr ? std::optional(phases->bounds) : std::nullopt);
  });
  connect(&channel_, &Channel::failed, session_, &Session::failed);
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
                    [this] { suggest(project::ThresholdRecipe{}); });
    for (int classes = 2; classes <= 5; ++classes) {
      menu->addAction(tr("%1 of &%2 Classes").arg(outermost).arg(classes), this, [this, classes] {
        suggest(project::ThresholdRecipe{.classes = classes, .growsIntoNext = false});
      });
    }
  });
}

void ThresholdPanel::suggest(std::optional<project::ThresholdRecipe> recipe) {
  if (recipe) recipe->dark = dark_;
  channel_.request(
      tr("Suggesting thresholds"),
      [values = session_->prepared(source_).values, recipe, dark = dark_](const Executor& executor) {
        return recipe ? project::suggestThresholds(executor, values, *recipe)
                      : project::fitThresholds(executor, values, dark);
      },
      [this](Interval thresholds) { setThresholds(thresholds); });
}

void ThresholdPanel::setThresholds(Interval thresholds) {
  session_->setParameters(session_->chooseAnalysis(source_, "hysteresis"),
                          {{"low", thresholds.low}, {"high", thresholds.high}});
}

}  // namespace warplens::gui
