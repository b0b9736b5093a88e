#include "app/gui/details/compare_page.hpp"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>

#include "app/gui/plots/table_menus.hpp"
#include "app/gui/session/table_edits.hpp"
#include "app/gui/support/words.hpp"
#include "app/model/conditions.hpp"
#include "base/expression/syntax.hpp"
#include "base/format.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/forms/combo_box.hpp"
#include "widgets/table/grid_view.hpp"

namespace warplens::gui {
namespace {

using model::ComparedColumn;
using widgets::Grid;
using widgets::toQt;

/// The two sides of a column are drawn on one scale, A in colour over B in grey.
void paintShares(QPainter& painter, const QRectF& area, const ComparedColumn& column) {
  double tallest = 0;
  for (const std::vector<double>* shares : {&column.sharesA, &column.sharesB}) {
    for (const double share : *shares) tallest = std::max(tallest, share);
  }
  const auto paint = [&](const std::vector<double>& shares, const QColor& color, double inset) {
    const double width = area.width() / static_cast<double>(shares.size());
    for (double left = area.left(); const double share : shares) {
      const double height = share > 0 ? std::max(1.0, area.height() * share / tallest) : 0;
      painter.fillRect(QRectF(left + inset * width, area.bottom() - height, width * (1 - 2 * inset), height),
                       color);
      left += width;
    }
  };
  paint(column.sharesB, widgets::theme().unselected, column.categories.empty() ? 0 : 0.05);
  paint(column.sharesA, widgets::theme().accent, 0.25);
}

/// For numbers it is the mean. For text it is the share of the category that A has most in excess.
QString typicalOf(const ComparedColumn& one, bool ofA) {
  const model::ColumnInfo& column = one.column;
  if (column.kind != ColumnKind::text && one.categories.empty()) {
    const double mean = ofA ? one.meanA : one.meanB;
    if (std::isnan(mean)) return {};
    if (column.kind == ColumnKind::boolean) return ComparePage::tr("%1 % true").arg(100 * mean, 0, 'f', 1);
    const bool needsDigits = std::abs(one.meanA - one.meanB) < std::abs(mean) / 200;
    return toQt(holdsTimes(column.kind) ? formatValue(column.kind, std::round(mean), column.timeZone)
                                        : formatNumber(mean, needsDigits ? 7 : 4));
  }
  if (one.categories.empty()) return {};
  const std::size_t telling =
      std::ranges::max(std::views::iota(std::size_t{0}, one.categories.size()), {},
                       [&](std::size_t i) { return one.sharesA[i] - one.sharesB[i]; });
  return QString("%1 % %2").arg(QString::number(100 * (ofA ? one.sharesA : one.sharesB)[telling], 'f', 1),
                                shortened(one.categories[telling], 24));
}

Grid::Cell comparedCell(const ComparedColumn& one, int column) {
  switch (column) {
    case 0: return {shortened(one.column.name, 20)};
    case 1:
      return {.text = QString::number(one.separation, 'f', 2),
              .background = widgets::differenceTint(one.separation)};
    case 2:
      return {.picture = [one](QPainter& painter, const QRect& area) { paintShares(painter, area, one); }};
    case 3: return {typicalOf(one, true)};
    case 4: return {typicalOf(one, false)};
    case 5: return {std::isnan(one.effect) ? QString() : toQt(formatDifference(one.effect, 2))};
    default:
      return {std::isnan(one.p) ? QString() : toQt(one.p < 0.001 ? "< 0.001" : formatNumber(one.p, 2))};
  }
}

}  // namespace

ComparePage::ComparePage(Workspace& workspace, NodeId table)
    : DetailPage(tr("Compare")),
      table_(workspace.table(table)),
      sideA_(widgets::compactComboBox(tr("Rows A"))),
      sideB_(widgets::compactComboBox(tr("Rows B"))),
      keep_(widgets::withRole(new QPushButton(tr("Add as step")), "link")),
      caption_(widgets::wrappingLabel({}, "muted")),
      view_(new widgets::GridView(tr("Compare"))),
      listing_(workspace.jobs()),
      comparing_(workspace.jobs()) {
  for (const auto& [label, box] : {std::pair{"A", sideA_}, {"B", sideB_}}) {
    box->setMinimumContentsLength(9);
    addControl(widgets::plainLabel(label, "muted"));
    addControl(box);
    connect(box, &QComboBox::activated, this, &DetailPage::invalidate);
  }
  addControl(keep_);
  keep_->setToolTip(tr("Keep this comparison as a step, to export it or to put it in a report"));
  connect(keep_, &QPushButton::clicked, this, [this, &workspace] {
    const auto [a, b] = conditions();
    addAndShow(workspace, table_->id(), {"compare", {{"a", a}, {"b", b.empty() ? Json() : Json(b)}}});
  });
  showSets();
  // The controls leave no room for a note beside the tabs.
  auto* body = new QWidget;
  auto* lines = new QVBoxLayout(body);
  lines->setContentsMargins({});
  lines->setSpacing(0);
  caption_->setIndent(6);
  lines->addWidget(caption_);
  lines->addWidget(view_, 1);
  addPart(body);
  watch(comparing_);
  connect(table_, &LiveTable::selectionChanged, this, &DetailPage::invalidate);
  connect(table_, &LiveTable::columnsChanged, this, [this] {
    knowsSets_ = false;
    invalidate();
  });
  connect(view_, &widgets::GridView::rowChosen, this, [this, &workspace](int row) {
    histogramOfColumn(workspace, table_->id(), std::string(columns_.at(row)));
  });
}

void ComparePage::compareSelection(const std::string& clusters) {
  clusterColumn_ = clusters;
  showSets();
  sideA_->setCurrentIndex(0);
  sideB_->setCurrentIndex(clusteredRows().empty() ? 0 : 1);
  invalidate();
}

std::string ComparePage::clusteredRows() const {
  if (clusterColumn_.empty() || table_->info().find(clusterColumn_) == nullptr) return {};
  return "not ismissing(" + expression::quoteName(clusterColumn_) + ')';
}

void ComparePage::showCaption(const QString& text) {
  setNote({});
  caption_->setText(text);
}

void ComparePage::showSets() {
  const std::string clustered = clusteredRows();
  for (const auto& [box, first] : {std::pair{sideA_, tr("The selection")}, {sideB_, tr("All other rows")}}) {
    const QVariant chosen = box->currentData();
    box->clear();
    box->addItem(first);
    if (box == sideB_ && !clustered.empty()) box->addItem(tr("Other clusters"), toQt(clustered));
    for (const model::RowSet& set : sets_) box->addItem(toQt(set.label), toQt(set.condition));
    box->setCurrentIndex(std::max(0, box->findData(chosen)));
    box->view()->setMinimumWidth(std::min(box->view()->sizeHintForColumn(0) + 30, 480));
  }
}

std::array<std::string, 2> ComparePage::conditions() const {
  const std::string a =
      sideA_->currentIndex() > 0 ? sideA_->currentData().toString().toStdString() : table_->applied();
  const std::string b = sideB_->currentData().toString().toStdString();
  const bool isOtherClusters = !a.empty() && !b.empty() && b == clusteredRows();
  return {a, isOtherClusters ? model::combine(b, model::Combine::subtract, a) : b};
}

void ComparePage::refresh() {
  if (!knowsSets_) {
    comparing_.invalidate();
    listing_.ask(tr("Listing the groups"), model::RowSetsQuery{table_->id()},
                 [this](const std::vector<model::RowSet>& sets) {
                   knowsSets_ = true;
                   sets_ = sets;
                   showSets();
                   invalidate();
                 });
    return;
  }
  const auto [a, b] = conditions();
  keep_->setEnabled(!a.empty());
  if (a.empty()) {
    comparing_.invalidate();
    view_->setGrid({});
    showCaption(tr("Select some rows, or choose a group as A"));
    return;
  }
  comparing_.ask(tr("Comparing"), model::CompareQuery{table_->id(), a, b},
                 [this](const model::Comparison& comparison) { showComparison(comparison); });
}

void ComparePage::showComparison(const model::Comparison& comparison) {
  showCaption(tr("A: %1; B, in grey: %2")
                  .arg(toQt(formatCount(comparison.rowsA, "row")), toQt(formatCount(comparison.rowsB))));
  columns_.clear();
  for (const ComparedColumn& one : comparison.columns) columns_.push_back(one.column.name);
  constexpr int pictureWidth = 150;
  view_->setGrid({.headings = {{tr("Column"), false},
                               {tr("Separation")},
                               {tr("Distributions"), false, pictureWidth},
                               {tr("Mean or share, A")},
                               {tr("B")},
                               {tr("Effect")},
                               {tr("p")}},
                  .rows = static_cast<int>(columns_.size()),
                  .cell = [columns = comparison.columns](int row, int column) {
                    return comparedCell(columns[row], column);
                  }});
}

QString ComparePage::copiedText() const {
  return view_->asText();
}

}  // namespace warplens::gui
