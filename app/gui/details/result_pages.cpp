#include "app/gui/details/result_pages.hpp"

#include <QCheckBox>
#include <QGuiApplication>

#include "app/gui/plots/selector.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/plots/histogram_plot.hpp"
#include "widgets/table/bits_delegate.hpp"
#include "widgets/table/grid_view.hpp"

namespace warplens::gui {
namespace {

using widgets::Grid;
using widgets::HistogramPlot;
using widgets::toQt;

HistogramPlot* makePlot() {
  auto* plot = new HistogramPlot;
  QObject::connect(plot, &widgets::Plot::resetRequested, plot, &HistogramPlot::showAllBins);
  return plot;
}

void draw(HistogramPlot& plot, const Histogram& histogram, const QString& title, const QString& unit) {
  plot.setChart({histogram, {title.toStdString()}, unit});
  plot.showAllBins();
}

}  // namespace

ListPage::ListPage(const PageContext& context, Selector* selector)
    : ResultPage(context),
      view_(new widgets::GridView(accessibleName())),
      channel_(context.workspace.jobs()),
      note_(toQt(context.view.note)) {
  watch(channel_);
  addPart(view_);
  connect(view_, &widgets::GridView::rowChosen, this, [this, selector](int row) {
    if (selector != nullptr && row < std::ssize(conditions_))
      selector->choose(conditions_[row], QGuiApplication::keyboardModifiers());
  });
}

void ListPage::showResult(const model::ResultInfo& /*result*/) {
  channel_.ask(tr("Listing"), model::DetailsQuery{step()}, [this](const model::Details& details) {
    conditions_ = details.conditions;
    showLines(details.grid);
    emit listed(details.grid.size() < 2);
  });
}

void ListPage::showLines(const model::TextGrid& lines) {
  setNote(lines.size() > 1 ? note_ : tr("There are none."));
  if (lines.empty()) {
    view_->setGrid({});
    return;
  }
  Grid grid{.rows = static_cast<int>(lines.size()) - 1,
            .cell = [lines](int row, int column) { return Grid::Cell{toQt(lines[row + 1][column])}; }};
  for (std::size_t column = 0; column < lines.front().size(); ++column) {
    const bool numbers = std::all_of(lines.begin() + 1, lines.end(), [&](const auto& line) {
      return QLocale::c().toDouble(toQt(line[column])) != 0 ||
             line[column].find_first_not_of("-0.") == std::string::npos;
    });
    grid.headings.push_back({toQt(lines.front()[column]), numbers});
  }
  view_->setGrid(std::move(grid));
}

QString ListPage::copiedText() const {
  return view_->asText();
}

MatchPage::MatchPage(const PageContext& context)
    : ResultPage(context),
      scores_(makePlot()),
      best_(new widgets::GridView(tr("Best matches"))),
      bits_(new widgets::BitsDelegate(best_)) {
  addControl(widgets::makeLogSwitch({scores_}));
  addPart(scores_, 2);
  addPart(best_, 3);
  best_->setItemDelegateForColumn(2, bits_);
  connect(best_, &QTableView::activated, this,
          [this](const QModelIndex& index) { emit rowActivated(rows_[index.row()].row); });
}

void MatchPage::showResult(const model::ResultInfo& result) {
  const auto& picture = std::get<model::MatchData>(result.view);
  draw(*scores_, picture.scores, tr("Score"), tr("Rows"));
  rows_ = picture.best;
  bits_->setTemplate(toQt(picture.pattern));
  best_->setGrid({.headings = {{tr("Row")}, {tr("Score")}, {tr("Bits"), false}},
                  .rows = static_cast<int>(rows_.size()),
                  .cell = [rows = rows_](int row, int column) -> Grid::Cell {
                    if (column == 0) return {toQt(formatCount(rows[row].row + 1))};
                    return {toQt(column == 1 ? formatNumber(rows[row].score, 4) : rows[row].bits)};
                  }});
}

QString MatchPage::copiedText() const {
  return scores_->hasFocus() ? QString() : best_->asText();
}

BeforeAfterPage::BeforeAfterPage(const PageContext& context)
    : ResultPage(context), before_(makePlot()), after_(makePlot()) {
  addControl(widgets::makeLogSwitch({before_, after_}));
  addPart(before_);
  addPart(after_);
}

void BeforeAfterPage::showResult(const model::ResultInfo& result) {
  const auto& picture = std::get<model::BeforeAfterData>(result.view);
  draw(*before_, picture.before, tr("Before"), tr("Values"));
  draw(*after_, picture.after, tr("After"), tr("Values"));
}

}  // namespace warplens::gui
