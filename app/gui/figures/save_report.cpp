#include "app/gui/figures/save_report.hpp"

#include <list>

#include "app/gui/details/pages_panel.hpp"
#include "app/gui/figures/drawing_wait.hpp"
#include "app/gui/figures/report.hpp"
#include "app/io/basics/replace_file.hpp"
#include "widgets/chrome/figure_stage.hpp"

namespace warplens::gui {
namespace {

/// False if it was cancelled, and then the tab may be gone.
bool drawViews(const DataTab& tab, DrawingWait& wait, std::vector<Report::Picture>& pictures) {
  constexpr widgets::FigureStage::Format format{{1020, 760}, 2 * widgets::FigureStage::pixelsPerInch};
  const QList<widgets::ViewPanel*> views = tab.views();
  for (const QPointer<widgets::ViewPanel>& view :
       QList<QPointer<widgets::ViewPanel>>(views.begin(), views.end())) {
    if (!view || qobject_cast<PagesPanel*>(view) != nullptr) continue;  // Tables are given as text.
    widgets::FigureStage stage(*view, format);
    if (!wait.untilDrawn()) return false;
    if (view) pictures.push_back({view->title(), stage.image()});
  }
  return true;
}

/// It asks the engine for the parts of a report that the window does not have.
class ReportQueries {
 public:
  ReportQueries(Workspace& workspace, Report& report) : workspace_(&workspace), report_(&report) {
    report.document = workspace.document();
    ask(model::StatusQuery{},
        [&report](const model::EngineStatus& status) { report.backend = status.backend; });
    for (Report::Section& section : report.sections) {
      section.data = workspace.state(section.source).result;
      for (const NodeId step : report.document.stepsOf(section.source))
        addStep(step, workspace.kindOf(section.source));
      if (const LiveTable* table = workspace.table(section.source)) addTable(*table, section);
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
    const NodeState& state = report_->states[step] = workspace_->state(step);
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

}  // namespace

void saveReport(Workspace& workspace, const QList<DataTab*>& tabs, const QString& title,
                const std::filesystem::path& path) {
  Report report{.title = title};
  DrawingWait wait(workspace.jobs(), tabs.front()->window(), QObject::tr("Drawing the report’s figures…"),
                   static_cast<int>(tabs.size()));
  const NodeId shown = workspace.current();
  const bool drawn = std::ranges::all_of(tabs, [&](const DataTab* tab) {
    workspace.activate(tab->source());
    if (!wait.untilDrawn() || !drawViews(*tab, wait, report.sections.emplace_back(tab->source()).pictures))
      return false;
    wait.advance();
    return wait.untilDrawn();
  });
  if (workspace.isOpen(shown)) workspace.activate(shown);
  if (!drawn) return;
  const ReportQueries queries(workspace, report);
  if (wait.untilDrawn() && queries.isComplete()) {
    workspace.exporter().save(path,
                              [path, report] { io::writeText(path, QByteArrayView(reportPage(report))); });
  }
}

}  // namespace warplens::gui
