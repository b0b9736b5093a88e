#include "app/gui/details/sweep_page.hpp"

#include <QSpinBox>

#include "app/project/catalogue.hpp"
#include "app/project/run_step.hpp"
#include "app/project/step_inputs.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/plots/curve_plot.hpp"

namespace warplens::gui {

SweepPage::SweepPage(Session& session, StepId clustering)
    : DetailPage(tr("Choose k")),
      session_(&session),
      clustering_(clustering),
      lastK_(new QSpinBox),
      inertia_(new widgets::CurvePlot("k", tr("Inertia"))),
      silhouette_(new widgets::CurvePlot("k", tr("Silhouette"))),
      channel_(session.jobs(), Lane::lengthy, Channel::Outdated::finishes) {
  lastK_->setAccessibleName(tr("Last k to try"));
  lastK_->setPrefix(tr(" Up to k = "));
  lastK_->setRange(2, 200);
  lastK_->setValue(20);
  addControl(lastK_);
  connect(lastK_, &QSpinBox::valueChanged, this, &DetailPage::invalidate);
  for (widgets::CurvePlot* plot : {inertia_, silhouette_}) {
    addPart(plot);
    connect(plot, &widgets::CurvePlot::picked, this,
            [this](int k) { session_->setParameters(clustering_, {{"k", k}, {"centers", nullptr}}); });
  }
  connect(session_, &Session::statusChanged, this, [this](StepId id) {
    if (id == clustering_ && session_->state(id).status != StepState::Status::cancelled) invalidate();
  });
  watch(channel_);
}

void SweepPage::refresh() {
  project::Step sweep = session_->document().at(clustering_);
  if (const Json& k = sweep.parameters["k"]; !k.is_null()) {
    for (widgets::CurvePlot* plot : {inertia_, silhouette_}) plot->setMark(k);
  }
  sweep.analysis = "sweep";
  const Json clustering = std::exchange(sweep.parameters, Json::object());
  for (const project::Field& field : project::findAnalysis(sweep.analysis).fields) {
    if (clustering.contains(field.id)) sweep.parameters[field.id] = clustering[field.id];
  }
  const auto inputs = project::StepInputs::of(sweep, session_->inputOf(clustering_));
  if (sweep.parameters != sweep_.parameters || inputs != inputs_) {
    sweep_ = sweep;
    inputs_ = inputs;
    inertias_.clear();
    silhouettes_.clear();
    channel_.invalidate();
    running_ = false;
  }
  showCurves();
  if (running_ && channel_.isBusy()) return;
  channel_.beginSeries();
  runNext();
}

void SweepPage::hideEvent(QHideEvent* /*event*/) {
  channel_.invalidate();
  running_ = false;
  invalidate();
}

void SweepPage::runNext() {
  const int k = static_cast<int>(inertias_.size()) + 1;
  running_ = k <= lastK_->value();
  if (!running_) return;
  project::Step one = sweep_;
  one.parameters["k-range"] = {k, k};
  const auto run = [one, input = session_->inputOf(clustering_)](const Executor& executor) {
    try {
      return project::runStep(executor, input, one).report;
    } catch (const ParameterError& error) {
      if (error.parameter() != "k-range") throw;
      return Json();  // There are no more distinct rows.
    }
  };
  channel_.request(tr("Trying k = %1 of %2").arg(k).arg(lastK_->value()), run, [this, k](const Json& report) {
    if (report.is_null()) {
      showNote(true);
      return;
    }
    inertias_ << QPointF(k, report["inertia"][0]);
    silhouettes_ << QPointF(k, report["silhouette"][0]);
    sampledRows_ = report["sampled"] == true ? report["silhouette_rows"].get<Index>() : 0;
    showCurves();
    runNext();
  });
}

void SweepPage::showCurves() {
  inertia_->setPoints(inertias_.mid(0, lastK_->value()), lastK_->value());
  silhouette_->setTitle(sampledRows_ > 0 ? tr("Silhouette\n(sampled)") : tr("Silhouette"));
  silhouette_->setPoints(silhouettes_.mid(0, lastK_->value()), lastK_->value());
  showNote(inertias_.size() >= lastK_->value());
}

void SweepPage::showNote(bool finished) {
  QString note = tr("Click a k.");
  if (const QPolygonF& scores = silhouette_->points(); !scores.isEmpty()) {
    note += (finished ? tr(" Best silhouette: k = %1") : tr(" Best so far: k = %1"))
                .arg(std::ranges::max(scores, {}, &QPointF::y).x());
  }
  if (sampledRows_ > 0) note += tr(" (sample of %1)").arg(widgets::toQt(formatCount(sampledRows_)));
  setNote(note);
}

}  // namespace warplens::gui
