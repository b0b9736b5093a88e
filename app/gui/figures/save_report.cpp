#include "app/gui/figures/save_report.hpp"

#include <QMessageBox>
#include <QScopeGuard>
#include <list>

#include "app/gui/details/pages_panel.hpp"
#include "app/gui/figures/drawing_wait.hpp"
#include "app/gui/figures/figure_dialog.hpp"
#include "app/gui/figures/report.hpp"
#include "app/gui/figures/report_dialog.hpp"
#include "app/gui/session/volume_edits.hpp"
#include "app/gui/support/file_dialogs.hpp"
#include "app/io/basics/replace_file.hpp"
#include "base/format.hpp"
#include "widgets/chrome/figure_stage.hpp"

namespace warplens::gui {
namespace {

/// Gives false if it was cancelled. A figure whose view has closed meanwhile has no image.
bool drawFigure(Workspace& workspace, DrawingWait& wait, ReportDialog::Choice& choice) {
  if (!choice.view) return true;
  if (workspace.current() != choice.part.data) workspace.activate(choice.part.data);
  const QPointer pages = qobject_cast<PagesPanel*>(choice.view);
  if (pages && !choice.page) return true;
  const auto putBack = qScopeGuard([pages, before = QPointer(pages ? pages->currentPage() : nullptr)] {
    if (pages && before) pages->bringUp(before);
  });
  if (pages) pages->bringUp(choice.page);
  if (!wait.untilDrawn() || !choice.view) return false;
  const widgets::FigureText text = choice.view->figureText().value_or(widgets::FigureText{});
  constexpr int scale = 2;
  const widgets::FigureStage::Format format{scale * QSize(510, 380).expandedTo(legibleSizeOf(*choice.view)),
                                            scale * widgets::FigureStage::pixelsPerInch};
  widgets::FigureStage stage(*choice.view, format, {.xTitle = text.xTitle, .yTitle = text.yTitle});
  if (!wait.untilDrawn()) return false;
  if (choice.view) choice.part.image = stage.image();
  choice.part.caption = text.caption;
  return true;
}

model::TextGrid gridOfPage(const model::RowPage& page) {
  model::TextGrid grid(1);
  for (const model::ColumnInfo& column : page.columns) grid.front().push_back(column.name);
  for (const std::vector<model::Cell>& cells : page.cells) {
    std::vector<std::string>& row = grid.emplace_back();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string name = page.columns[i].nameOfValue(cells[i].value);
      const bool rounds = isFloat(page.columns[i].type) && !std::isnan(cells[i].value);
      row.push_back(rounds ? formatNumber(cells[i].value) : cells[i].text);
      if (!name.empty()) row.back() = name;
    }
  }
  return grid;
}

/// It asks the engine for the parts of a report that the window does not have.
class ReportQueries {
 public:
  ReportQueries(Workspace& workspace, Report& report) : workspace_(&workspace), report_(&report) {
    report.document = workspace.document();
    ask(model::StatusQuery{},
        [&report](const model::EngineStatus& status) { report.backend = status.backend; });
    for (const model::Node& node : report.document.nodes()) {
      report.states[node.id] = workspace.state(node.id);
      const NodeId data = report.document.dataOf(node.id);
      if (workspace.isOpen(data) && workspace.kindOf(data) == DataKind::volume)
        report.voxelNames[node.id] = nameOfVoxels(workspace, node.id).toStdString();
    }
    for (const Report::Part& part : report.parts) {
      const auto [entry, isNew] =
          report.sections.try_emplace(part.data, part.data, workspace.state(part.data).result);
      Report::Section& section = entry->second;
      if (const LiveTable* table = workspace.table(part.data); isNew && table != nullptr)
        addTable(*table, section);
      if (part.kind == Report::Part::Kind::result) addStep(part.step, workspace.kindOf(part.data));
      if (part.kind == Report::Part::Kind::rows) {
        ask(model::RowsQuery{{part.data}, 0, Report::mostRows},
            [&section](const model::RowPage& page) { section.rows = gridOfPage(page); });
      }
    }
  }

  /// Gives false if some answer has not come.
  [[nodiscard]] bool isComplete() const { return awaited_ == 0; }

 private:
  template <class Query, class Take>
  void ask(Query query, const Take& take) {
    Channel& channel = channels_.emplace_back(workspace_->jobs());
    QObject::connect(&channel, &Channel::failed, workspace_, &Workspace::failed);
    ++awaited_;
    channel.ask(QObject::tr("Making the report"), std::move(query),
                [this, take](const Query::Answer& answer) {
                  take(answer);
                  --awaited_;
                });
  }

  void addStep(NodeId step, DataKind kind) {
    const NodeState& state = workspace_->state(step);
    // A histogram's bins are in its picture.
    if (state.status != Status::ready ||
        report_->document.at(step).descriptor().findView(model::ViewKind::histogram, kind) != nullptr)
      return;
    ask(model::DetailsQuery{step},
        [this, step](model::Details details) { report_->details[step] = std::move(details.grid); });
  }

  void addTable(const LiveTable& table, Report::Section& section) {
    model::TableInfo& info = section.table.emplace(table.info());
    std::erase_if(info.columns, [this](const model::ColumnInfo& column) {
      return column.maker && !workspace_->state(*column.maker).isOnTrack();
    });
    section.selectedRows = table.selectedRows();
    model::StatisticsQuery query{table.id()};
    for (const model::ColumnInfo& column : info.columns) {
      if (column.kind != ColumnKind::text && info.rows > 0) query.columns.push_back(column.name);
    }
    section.hasMoreColumns = query.columns.size() > Report::mostRows;
    if (section.hasMoreColumns) query.columns.resize(Report::mostRows);
    ask(std::move(query),
        [&section](std::vector<model::ColumnStatistics> lines) { section.statistics = std::move(lines); });
  }

  Workspace* workspace_;
  Report* report_;
  std::list<Channel> channels_;
  int awaited_ = 0;
};

std::filesystem::path askForPage(QWidget* window, const QString& suggestedStem) {
  while (true) {
    std::filesystem::path path = askWhereToSaveReport(window, suggestedStem).toStdString();
    if (path.empty() || path.extension() == ".html" || path.extension() == ".htm") return path;
    QMessageBox::warning(
        window, QObject::tr("Save a report"),
        QObject::tr(
            "A report is a web page, so its name must end in .html. A browser can print it as a PDF."));
  }
}

}  // namespace

void saveReport(Workspace& workspace, const QList<DataTab*>& tabs, const DataTab& current,
                const QString& suggestedStem) {
  QWidget* window = current.window();
  const NodeId shown = current.source();
  ReportDialog dialog(workspace, tabs, current);
  if (dialog.exec() != QDialog::Accepted) return;
  const std::filesystem::path path = askForPage(window, suggestedStem);
  if (path.empty()) return;

  std::vector<ReportDialog::Choice> choices = dialog.chosen();
  DrawingWait wait(workspace.jobs(), window, QObject::tr("Drawing the report’s figures…"),
                   static_cast<int>(choices.size()));
  const bool drawn = std::ranges::all_of(choices, [&](ReportDialog::Choice& choice) {
    wait.advance();
    return drawFigure(workspace, wait, choice);
  });
  if (workspace.isOpen(shown)) workspace.activate(shown);
  if (!drawn || !wait.untilDrawn()) return;

  Report report{.title = dialog.title()};
  for (const auto& [part, view, page] : choices) {
    const bool isThere = workspace.isOpen(part.data) &&
                         (part.kind != Report::Part::Kind::result || workspace.document().shows(part.step));
    if (isThere && (part.kind != Report::Part::Kind::figure || !part.image.isNull()))
      report.parts.push_back(part);
  }
  const ReportQueries queries(workspace, report);
  if (wait.untilDrawn() && queries.isComplete()) {
    workspace.exporter().save(path,
                              [path, report] { io::writeText(path, QByteArrayView(reportPage(report))); });
  }
}

}  // namespace warplens::gui
