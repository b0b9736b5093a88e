#include "app/gui/views/scatter_panel.hpp"

#include <QCheckBox>

#include "app/gui/views/scatter_query.hpp"
#include "widgets/forms/combo_box.hpp"

namespace warplens::gui {

ScatterPanel::ScatterPanel(Session& session, SourceId source)
    : ViewPanel(tr("Scatter plot")),
      table_(std::get<Table>(session.source(source).data())),
      x_(widgets::compactComboBox(tr("Horizontal column"), widgets::columnNames(table_))),
      y_(widgets::compactComboBox(tr("Vertical column"), widgets::columnNames(table_))),
      colored_(new QCheckBox(tr("Clusters"))),
      plot_(new widgets::ScatterPlot),
      legend_(new widgets::Legend),
      channel_(session.jobs(), Lane::views, Channel::Outdated::finishes) {
  const std::vector<std::string>& interesting = session.source(source).columnsByInterest;
  x_->setCurrentText(widgets::toQt(interesting.at(0)));
  y_->setCurrentText(widgets::toQt(interesting.at(1)));
  colored_->setToolTip(tr("Colour the rows by their k-means cluster"));
  colored_->setChecked(true);

  addControl(widgets::plainLabel("X", "muted"));
  addControl(x_, 1);
  addControl(widgets::plainLabel("Y", "muted"));
  addControl(y_, 1);
  addControl(colored_);
  colored_->hide();
  addToPicture(plot_, 1);
  addToPicture(legend_);

  connect(x_, &QComboBox::currentIndexChanged, this, &ScatterPanel::changeColumns);
  connect(y_, &QComboBox::currentIndexChanged, this, &ScatterPanel::changeColumns);
  connect(plot_, &widgets::Plot::resetRequested, this, &ScatterPanel::changeColumns);
  connect(colored_, &QCheckBox::toggled, this, &ScatterPanel::refresh);
  connect(plot_, &widgets::Plot::navigated, this, &ScatterPanel::refresh);
  connect(plot_, &widgets::ScatterPlot::areaResized, this, &ScatterPanel::refresh);
  connect(&channel_, &Channel::failed, &session, &Session::failed);
}

void ScatterPanel::setClusters(project::ClusterPicture clusters) {
  clusters_ = std::move(clusters);
  colored_->show();
  refresh();
}

void ScatterPanel::changeColumns() {
  channel_.invalidate();
  fitting_ = true;
  refresh();
}

void ScatterPanel::refresh() {
  const QSize pixels = plot_->axisRect()->size() * devicePixelRatioF();
  const ScatterQuery query{
      .x = table_.columns[x_->currentIndex()],
      .y = table_.columns[y_->currentIndex()],
      .clusters = colored_->isChecked() ? clusters_ : std::nullopt,
      .viewport = {widgets::Plot::rangeOf(plot_->xAxis), widgets::Plot::rangeOf(plot_->yAxis), pixels.width(),
                   pixels.height()},
      .fit = fitting_};
  channel_.request(
      tr("Drawing the scatter plot"),
      [query](const Executor& executor) { return answerScatter(executor, query); },
      [this](ScatterAnswer answer) { showAnswer(std::move(answer)); });
}

void ScatterPanel::showAnswer(ScatterAnswer answer) {
  plot_->setPicture(std::move(answer.picture));
  if (std::exchange(fitting_, false)) plot_->setRanges(answer.viewport.x, answer.viewport.y);
  legend_->setEntries(std::move(answer.legend));
}

}  // namespace warplens::gui
