#include "app/gui/work/outputs.hpp"

#include "app/io/files.hpp"
#include "app/project/catalogue.hpp"
#include "app/project/run_step.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/rows/gather.hpp"
#include "widgets/table/clipboard.hpp"

namespace warplens::gui {
namespace {

using project::WorkingTable;

bool addsColumns(const Session& session, const project::Step& step) {
  return session.table(step.source) != nullptr &&
         project::findAnalysis(step.analysis).makes == project::Analysis::Makes::newColumns;
}

QString outOfDate(const Session& session, const QString& subject, StepId maker) {
  return QObject::tr("%1 is out of date, because %2 did not finish. Mend or remove that analysis first")
      .arg(subject,
           QString::fromStdString(project::findAnalysis(session.document().at(maker).analysis).title));
}

/// Says which of the columns that are `needed` is not what its step's form asks for, if any.
QString staleColumn(const Session& session, SourceId source,
                    const std::function<bool(const std::string&)>& needed) {
  const LiveTable* table = session.table(source);
  if (const std::optional<StepId> maker = session.document().at(source).measuredBy) {
    if (!session.state(*maker).isOnTrack()) return outOfDate(session, QObject::tr("the table"), *maker);
    if (session.awaitsObjects(source)) return QObject::tr("the objects are still being measured");
  }
  for (const Column& column : table->whole().columns) {
    const std::optional<StepId> maker = table->working().makerOf(column.name);
    if (!maker || session.state(*maker).isOnTrack() || !needed(column.name)) continue;
    return outOfDate(session, QObject::tr("column \"%1\"").arg(QString::fromStdString(column.name)), *maker);
  }
  return {};
}

/// The table once every step that is on track has finished.
std::function<WorkingTable(const Executor&)> finishedTable(const Session& session, SourceId source) {
  const WorkingTable now = session.table(source)->working();
  std::map<StepId, LiveStep::Finisher> finishers;
  for (const StepId id : session.document().stepsOf(source)) {
    const project::Step& step = session.document().at(id);
    if (session.state(id).isOnTrack() && addsColumns(session, step))
      finishers[id] = session.step(id).finisher(step);
  }
  return [now, finishers, document = session.document()](const Executor& executor) {
    WorkingTable table = now;
    for (const auto& [id, finish] : finishers)
      table.setAdded(id, finish(executor, table.inputOf(document, id))->added);
    return table;
  };
}

/// The step that prepares a volume for this one.
std::optional<StepId> preparationFor(const Session& session, StepId id) {
  const std::optional<StepId> found = session.findStep(session.document().at(id).source, "prepare");
  return found != id ? found : std::nullopt;
}

std::function<std::shared_ptr<const project::Result>(const Executor&)> finishedResult(const Session& session,
                                                                                      StepId id) {
  const project::Step& step = session.document().at(id);
  const LiveStep::Finisher finish = session.step(id).finisher(step);
  if (const std::optional<StepId> preparation = preparationFor(session, id)) {
    return [finish, prepared = finishedResult(session, *preparation)](const Executor& executor) {
      return finish(executor, prepared(executor)->output);
    };
  }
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
  if (session.table(step.source) == nullptr) {
    const std::optional<StepId> preparation = preparationFor(session, id);
    return preparation && !session.state(*preparation).isOnTrack()
               ? outOfDate(session, QObject::tr("the volume"), *preparation)
               : QString();
  }
  return staleColumn(session, step.source,
                     [&](const std::string& column) { return project::reads(step, column); });
}

}  // namespace

Output resultOutput(const Session& session, StepId step) {
  const project::Step& recipe = session.document().at(step);
  if (addsColumns(session, recipe)) return rowsOutput(session, recipe.source, recipe.analysis, recipe.where);
  return {recipe.source, recipe.analysis,
          project::findAnalysis(recipe.analysis).outputFor(kindOf(session.source(recipe.source).data())),
          [result = finishedResult(session, step)](const Executor& executor) {
            return result(executor)->makeOutput(executor);
          },
          staleInput(session, step)};
}

Output extraOutput(const Session& session, StepId step, const project::Analysis::Extra& extra) {
  return {session.document().at(step).source, extra.id, extra.kind,
          [id = extra.id, result = finishedResult(session, step)](const Executor& executor) {
            return result(executor)->extras.at(id)(executor);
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
  const io::WriteOptions options{.guardFormulas = widgets::guardsFormulas()};
  session.save(path, [path, options, make = output.make](const Executor& executor) {
    io::writeFile(executor, path, make(executor), options);
  });
}

void openAsTable(Session& session, const Output& output) {
  if (refuse(session, output)) return;
  session.openMade(session.document().at(output.source).stem() + ' ' + output.subject, output.make);
}

}  // namespace warplens::gui
