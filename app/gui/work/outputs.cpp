#include "app/gui/work/outputs.hpp"

#include "app/io/files.hpp"
#include "app/project/catalogue.hpp"
#include "app/project/run_step.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/rows/gather.hpp"

namespace warplens::gui {
namespace {

using project::WorkingTable;

bool addsColumns(const project::Step& step) {
  return project::findAnalysis(step.analysis).makes == project::Analysis::Makes::newColumns;
}

/// Says which of the columns that are `needed` is not what its step's form asks for, if any.
QString staleColumn(const Session& session, SourceId source,
                    const std::function<bool(const std::string&)>& needed) {
  const LiveTable* table = session.table(source);
  if (table == nullptr) return {};
  for (const Column& column : table->whole().columns) {
    const std::optional<StepId> maker = table->working().makerOf(column.name);
    if (!maker || session.state(*maker).isOnTrack() || !needed(column.name)) continue;
    return QObject::tr(
               "column \"%1\" is out of date, because %2 did not finish. Mend or remove that analysis first")
        .arg(QString::fromStdString(column.name),
             QString::fromStdString(project::findAnalysis(session.document().at(*maker).analysis).title));
  }
  return {};
}

/// The table once every step that is on track has finished.
std::function<WorkingTable(const Executor&)> finishedTable(const Session& session, SourceId source) {
  const WorkingTable now = session.table(source)->working();
  std::map<StepId, LiveStep::Finisher> finishers;
  for (const StepId id : session.document().stepsOf(source)) {
    const project::Step& step = session.document().at(id);
    if (session.state(id).isOnTrack() && addsColumns(step)) finishers[id] = session.step(id).finisher(step);
  }
  return [now, finishers, document = session.document()](const Executor& executor) {
    WorkingTable table = now;
    for (const auto& [id, finish] : finishers)
      table.setAdded(id, finish(executor, table.inputOf(document, id))->added);
    return table;
  };
}

std::function<std::shared_ptr<const project::Result>(const Executor&)> finishedResult(const Session& session,
                                                                                      StepId id) {
  const project::Step& step = session.document().at(id);
  const LiveStep::Finisher finish = session.step(id).finisher(step);
  if (session.table(step.source) == nullptr) {
    return
        [finish, input = session.inputOf(id)](const Executor& executor) { return finish(executor, input); };
  }
  return [finish, id, table = finishedTable(session, step.source), document = session.document()](
             const Executor& executor) { return finish(executor, table(executor).inputOf(document, id)); };
}

Output rowsOutput(const Session& session, SourceId source, const std::string& subject,
                  const std::string& condition) {
  const auto make = [condition, finished = finishedTable(session, source)](const Executor& executor) {
    Table table = finished(executor).whole();
    if (condition.empty()) return table;
    return gather(executor, table, positionsOfOnes(executor, selectRows(executor, table, {condition}).flags));
  };
  return {source, subject, DataKind::table, make,
          staleColumn(session, source, [](const auto&) { return true; })};
}

QString staleInput(const Session& session, StepId id) {
  const project::Step& step = session.document().at(id);
  return staleColumn(session, step.source,
                     [&](const std::string& column) { return project::reads(step, column); });
}

}  // namespace

Output resultOutput(const Session& session, StepId step) {
  const project::Step& recipe = session.document().at(step);
  if (addsColumns(recipe)) return rowsOutput(session, recipe.source, recipe.analysis, recipe.where);
  return {
      recipe.source, recipe.analysis,
      project::findAnalysis(recipe.analysis).gives.value_or(kindOf(session.source(recipe.source).data())),
      [result = finishedResult(session, step)](const Executor& executor) { return result(executor)->output; },
      staleInput(session, step)};
}

Output extraOutput(const Session& session, StepId step, const std::string& extra) {
  return {session.document().at(step).source, extra, DataKind::table,
          [extra, result = finishedResult(session, step)](const Executor& executor) {
            return result(executor)->extras.at(extra)(executor);
          },
          staleInput(session, step)};
}

Output tableOutput(const Session& session, SourceId source) {
  return rowsOutput(session, source, "table", {});
}

Output selectionOutput(const Session& session, SourceId source) {
  const LiveTable& table = *session.table(source);
  return rowsOutput(session, source, "selection", table.failure() ? table.applied() : table.condition());
}

bool refuse(Session& session, const Output& output) {
  if (!output.obstacle.isEmpty()) emit session.failed({output.obstacle});
  return !output.obstacle.isEmpty();
}

void write(Session& session, const Output& output, const std::filesystem::path& path) {
  session.save(path, [path, make = output.make](const Executor& executor) {
    io::writeFile(executor, path, make(executor));
  });
}

void openAsTable(Session& session, const Output& output) {
  if (refuse(session, output)) return;
  session.openMade(stemOf(session.document().at(output.source)) + ' ' + output.subject, output.make);
}

std::string stemOf(const project::Source& source) {
  return source.name.substr(0, source.name.find('.', 1));
}

}  // namespace warplens::gui
