#include "app/gui/details/sweep_page.hpp"

#include <QSpinBox>

#include "app/model/catalogue.hpp"
#include "app/model/edits.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/forms/spin_box.hpp"
#include "widgets/plots/curve_plot.hpp"

namespace warplens::gui {

SweepPage::SweepPage(const PageContext& context)
    : DetailPage(widgets::toQt(context.view.title)),
      workspace_(&context.workspace),
      clustering_(context.step),
      view_(&context.view),
      lastK_(widgets::spinBox(tr("Last k to try"), 2, 200)),
      inertia_(new widgets::CurvePlot("k", tr("Inertia"))),
      silhouette_(new widgets::CurvePlot("k", tr("Silhouette"))),
      channel_(workspace_->jobs()) {
  lastK_->setPrefix(tr("Up to k = "));
  lastK_->setValue(20);
  addControl(lastK_);
  connect(lastK_, &QSpinBox::valueChanged, this, &DetailPage::invalidate);
  for (widgets::CurvePlot* plot : {inertia_, silhouette_}) {
    addPart(plot);
    connect(plot, &widgets::CurvePlot::picked, this, &SweepPage::pick);
  }
  connect(workspace_, &Workspace::statusChanged, this, [this](NodeId id) {
    if (id == clustering_ && workspace_->state(id).status != Status::cancelled) invalidate();
  });
  watch(channel_);
  // This comes after the page's own handler, whose note it replaces.
  connect(&channel_, &Channel::failed, this, [this](const Failure& failure) {
    const bool hasRunOutOfRows =
        failure.parameter == view_->field(model::Role::range) && !inertias_.isEmpty();
    if (hasRunOutOfRows) showNote(true);
  });
}

void SweepPage::pick(int k) {
  const model::Field& field = *model::findField(workspace_->document().at(clustering_).descriptor().fields,
                                                view_->field(model::Role::choice));
  workspace_->session().setParameters(clustering_, {{field.id, k}, {field.orElse, nullptr}});
}

void SweepPage::refresh() {
  const model::Node& clustering = workspace_->document().at(clustering_);
  if (const Json& k = clustering.parameters[view_->field(model::Role::choice)]; !k.is_null()) {
    for (widgets::CurvePlot* plot : {inertia_, silhouette_}) plot->setMark(k);
  }
  model::Node sweep{.analysis = view_->analysis,
                    .inputs = clustering.inputs,
                    .where = workspace_->document().conditionOf(clustering_)};
  for (const model::Field& field : sweep.descriptor().fields) {
    if (clustering.parameters.contains(field.id))
      sweep.parameters[field.id] = clustering.parameters[field.id];
  }
  if (const model::Key inputKey = workspace_->state(clustering_).inputKey;
      sweep != sweep_ || inputKey != inputKey_) {
    sweep_ = sweep;
    inputKey_ = inputKey;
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
  model::Node one = sweep_;
  one.parameters[view_->field(model::Role::range)] = {k, k};
  model::Document document = lineageOf(workspace_->document(), {clustering_});
  // By default a step reads the columns of all others, and the clusters must not be among those.
  for (const NodeId step : document.columnStepsOf(one.data().node)) {
    if (step >= clustering_ && model::readsUnnamedColumns(one))
      document.change(step, [](model::Node& node) { node.isHidden = true; });
  }
  model::EvaluateQuery query{.target = document.add(one)};
  std::ranges::copy(document.nodes(), std::back_inserter(query.nodes));
  channel_.ask(tr("Trying k = %1 of %2").arg(k).arg(lastK_->value()), std::move(query),
               [this, k](const model::ResultInfo& result) {
                 const auto* found = std::get_if<model::SweepData>(&result.view);
                 if (found == nullptr) return;
                 inertias_ << QPointF(k, found->inertias.front());
                 silhouettes_ << QPointF(k, found->silhouettes.front());
                 sampledRows_ = found->sampledRows;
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
