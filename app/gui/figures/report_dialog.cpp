#include "app/gui/figures/report_dialog.hpp"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

#include "app/gui/details/pages_panel.hpp"
#include "app/gui/session/volume_edits.hpp"
#include "app/model/chain.hpp"
#include "app/model/column_names.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

/// The columns tell two steps of one kind apart.
QString nameOf(const model::Node& step) {
  QStringList columns;
  for (const std::string& column : model::columnsInParameters(step)) columns << widgets::toQt(column);
  const QString title = widgets::toQt(step.descriptor().title);
  return columns.isEmpty() || columns.size() > 3 ? title : QString("%1 (%2)").arg(title, columns.join(", "));
}

}  // namespace

ReportDialog::ReportDialog(const Workspace& workspace, const QList<DataTab*>& tabs, const DataTab& current)
    : QDialog(current.window()),
      title_(new QLineEdit(widgets::toQt(workspace.document().at(current.source()).stem()))),
      list_(new QListWidget) {
  setWindowTitle(tr("Save a report"));
  resize(fontMetrics().averageCharWidth() * 84, 460);
  title_->setAccessibleName(tr("Title"));
  list_->setAccessibleName(tr("Parts"));
  list_->setDragDropMode(QAbstractItemView::InternalMove);
  list_->setSpacing(2);
  offerPartsOf(workspace, current, true);
  for (const DataTab* tab : tabs) {
    if (tab != &current) offerPartsOf(workspace, *tab, false);
  }

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
  widgets::withRole(buttons->button(QDialogButtonBox::Save), "primary")->setText(tr("Save…"));
  connect(buttons->addButton(tr("Move &Up"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
          [this] { shift(-1); });
  connect(buttons->addButton(tr("Move &Down"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
          [this] { shift(1); });
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(list_, &QListWidget::itemChanged, this,
          [this, buttons] { buttons->button(QDialogButtonBox::Save)->setEnabled(!chosen().empty()); });

  auto* layout = new QFormLayout(this);
  layout->addRow(tr("Title"), title_);
  layout->addRow(widgets::wrappingLabel(
      tr("Tick the parts, and drag them into order. Each table comes with every step that led to it."),
      "muted"));
  layout->addRow(list_);
  layout->addRow(buttons);
}

void ReportDialog::offerPartsOf(const Workspace& workspace, const DataTab& tab, bool isCurrent) {
  using Kind = Report::Part::Kind;
  const model::Document& document = workspace.document();
  const NodeId source = tab.source();
  const auto offer = [&](const QString& text, Choice choice, bool isUsual) {
    auto* item = new QListWidgetItem(widgets::toQt(document.at(source).name) + " – " + text, list_);
    item->setCheckState(isCurrent && isUsual ? Qt::Checked : Qt::Unchecked);
    item->setData(Qt::UserRole, static_cast<int>(offered_.size()));
    offered_.push_back(std::move(choice));
  };
  for (widgets::ViewPanel* view : tab.views()) {
    const QString title = view->figureText() && !view->figureText()->title.isEmpty()
                              ? view->figureText()->title
                              : view->title();
    const auto* pages = qobject_cast<PagesPanel*>(view);
    if (pages == nullptr) {
      offer(tr("Figure: %1").arg(title), {{.kind = Kind::figure, .data = source, .title = title}, view},
            true);
      continue;
    }
    for (DetailPage* page : pages->listedPages()) {
      const QString name = page->accessibleName();
      if (page->isFigure()) {
        offer(tr("Figure: %1").arg(name), {{.kind = Kind::figure, .data = source, .title = name}, view, page},
              true);
      }
    }
  }
  for (const NodeId step : orderedStepsAndCharts(document, source)) {
    const model::Node& node = document.at(step);
    const bool isInLineage = workspace.table(source) != nullptr &&
                             (node.replacesInput() || !node.descriptor().columnNaming.nameField.empty());
    if (isInLineage || node.isOff || !node.descriptor().channelField.empty()) continue;
    const QString name = workspace.table(source) != nullptr ? nameOf(node) : nameOfVoxels(workspace, step);
    offer(tr("Results of %1").arg(name), {{Kind::result, source, step}}, true);
  }
  const LiveTable* table = workspace.table(source);
  if (table == nullptr) return;
  offer(tr("Summary of the numeric columns"), {{Kind::statistics, source}}, true);
  offer(tr("The first %1 rows").arg(Report::mostRows), {{Kind::rows, source}},
        table->info().rows <= Index{Report::mostRows} && grouperOf(document, source));
}

void ReportDialog::shift(int by) {
  const int row = list_->currentRow();
  if (row < 0 || row + by < 0 || row + by >= list_->count()) return;
  list_->insertItem(row + by, list_->takeItem(row));
  list_->setCurrentRow(row + by);
}

QString ReportDialog::title() const {
  return title_->text();
}

std::vector<ReportDialog::Choice> ReportDialog::chosen() const {
  std::vector<Choice> choices;
  for (int row = 0; row < list_->count(); ++row) {
    if (list_->item(row)->checkState() == Qt::Checked)
      choices.push_back(offered_.at(list_->item(row)->data(Qt::UserRole).toInt()));
  }
  return choices;
}

}  // namespace warplens::gui
