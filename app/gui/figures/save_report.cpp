#include "app/gui/figures/save_report.hpp"

#include "app/gui/details/pages_panel.hpp"
#include "app/gui/figures/drawing_wait.hpp"
#include "app/gui/figures/report.hpp"
#include "app/io/files.hpp"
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

void addResults(const Session& session, Report& report) {
  report.document = session.snapshot();
  for (Report::Section& section : report.sections) {
    section.contents = session.source(section.source).contents;
    for (const StepId step : report.document.stepsOf(section.source))
      report.states[step] = session.state(step);
    const LiveTable* table = session.table(section.source);
    if (table == nullptr) continue;
    std::set<StepId> outOfDate;
    for (const auto& [step, state] : report.states) {
      if (!state.isOnTrack()) outOfDate.insert(step);
    }
    section.table = table->working().without(outOfDate);
    if (const auto& selection = table->selection()) section.selectedRows = selection->count;
  }
}

}  // namespace

void saveReport(Session& session, const QList<DataTab*>& tabs, const QString& title,
                const std::filesystem::path& path) {
  Report report{.title = title, .backend = session.jobs().backend()};
  DrawingWait wait(session.jobs(), tabs.front()->window(), QObject::tr("Drawing the report’s figures…"),
                   static_cast<int>(tabs.size()));
  const SourceId shown = session.current();
  const bool drawn = std::ranges::all_of(tabs, [&](const DataTab* tab) {
    session.activate(tab->source());
    if (!wait.untilDrawn() || !drawViews(*tab, wait, report.sections.emplace_back(tab->source()).pictures))
      return false;
    wait.advance();
    return wait.untilDrawn();
  });
  if (session.isOpen(shown)) session.activate(shown);
  if (!drawn) return;
  addResults(session, report);
  session.save(path, [path, report](const Executor& executor) {
    io::writeText(path, QByteArrayView(reportPage(executor, report)));
  });
}

}  // namespace warplens::gui
