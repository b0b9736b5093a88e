#include "app/project/reread.hpp"

#include <format>

#include "app/project/catalogue.hpp"
#include "app/project/run_step.hpp"
#include "app/project/sources.hpp"
#include "app/project/step_inputs.hpp"
#include "compute/summary/fingerprint.hpp"

namespace warplens::project {
namespace {

io::Contents readWithFingerprint(const Executor& executor, const Source& source) {
  io::Contents contents = readSource(executor, source);
  if (source.isFile()) contents.fingerprint = fingerprint(executor, contents.data);
  return contents;
}

/// Gives the names by which other steps and the selection know the columns that steps add.
std::set<std::string> claimedNames(const Document& document, SourceId source) {
  std::set<std::string> names;
  for (const StepId id : document.stepsOf(source)) {
    const Step& step = document.at(id);
    if (!addsColumns(step) || isIncomplete(step)) continue;
    const Analysis& analysis = findAnalysis(step.analysis);
    Json parameters = step.parameters;
    for (const Field& field : analysis.fields) {
      if (parameters[field.id].is_null()) parameters[field.id] = field.fallback;
    }
    for (const std::string& name : analysis.addedNames(parameters))
      names.insert(step.renamedColumns.contains(name) ? step.renamedColumns.at(name) : name);
  }
  return names;
}

/// Tells whether the steps lack a column that they name, or may get text where they had numbers.
bool failsSteps(const Document& document, const Source& source, const io::Contents& contents) {
  const auto* table = std::get_if<Table>(&contents.data);
  if (table == nullptr) return false;
  std::set<std::string> named = expression::namesIn(source.selection);
  for (const StepId step : document.stepsOf(source.id)) named.merge(columnsNamedBy(document.at(step)));
  const std::set<std::string> claimed = claimedNames(document, source.id);
  const bool hasQuotedText = std::ranges::count(contents.notes, "quotes", &io::Note::parameter) > 0;
  return std::ranges::any_of(named, [&](const std::string& name) {
    const Column* column = table->find(name);
    return column == nullptr ? !claimed.contains(name) : hasQuotedText && column->kind == ColumnKind::text;
  });
}

/// Release 0.1 judged some headers and quotes otherwise, and a project holds only the options that were
/// given. So the other readings are tried, and the fingerprint tells which one the steps were made for.
std::optional<io::Contents> readAsWhenSaved(const Executor& executor, const Document& document,
                                            const Source& source) {
  for (const auto& [option, value] : {std::pair{"header", "yes"}, {"header", "no"}, {"quotes", "ignore"}}) {
    if (!source.options.value(option, Json()).is_null()) continue;
    Source other = source;
    other.options[option] = value;
    try {
      io::Contents contents = readWithFingerprint(executor, other);
      if (source.cells ? failsSteps(document, source, contents) : contents.fingerprint != source.fingerprint)
        continue;
      contents.notes = {
          {std::format("{} was read as when the project was saved ({}: {}), which its steps need; opened "
                       "anew, it is read otherwise",
                       source.name, option, value),
           changedNote}};
      return contents;
    } catch (const ParameterError&) {
      continue;  // The source's other options do not fit this reading.
    }
  }
  return std::nullopt;
}

/// A step's column keeps its name, or what selects by that name would take the file's. Gives whether any had
/// to.
bool renameClashingColumns(const Document& document, const Source& source, io::Contents& contents) {
  auto* table = std::get_if<Table>(&contents.data);
  if (table == nullptr) return false;
  const std::set<std::string> claimed = claimedNames(document, source.id);
  bool anyClash = false;
  for (Column& column : table->columns) {
    if (!claimed.contains(column.name)) continue;
    std::string name = column.name;
    for (int copy = 2; claimed.contains(name) || table->find(name) != nullptr; ++copy)
      name = std::format("{}_{}", column.name, copy);
    contents.notes.push_back(
        {std::format(R"({}: its column "{}" is called "{}" here, since a step makes a column of that name)",
                     source.name, column.name, name)});
    column.name = name;
    anyClash = true;
  }
  return anyClash;
}

}  // namespace

io::Contents readForSteps(const Executor& executor, const Document& document, const Source& source) {
  io::Contents contents = readWithFingerprint(executor, source);
  const bool hasChanged = !source.fingerprint.empty() && source.fingerprint != contents.fingerprint;
  if ((hasChanged || source.cells) && failsSteps(document, source, contents)) {
    if (std::optional<io::Contents> asSaved = readAsWhenSaved(executor, document, source))
      return std::move(*asSaved);
  }
  if (hasChanged) {
    contents.notes.insert(contents.notes.begin(),
                          {std::format("{} has changed since it was last read, or an earlier WarpLens "
                                       "misread it, so results may differ",
                                       source.name),
                           changedNote});
  }
  // With the old fingerprint kept, the columns are renamed again whenever the project is opened.
  if ((hasChanged || source.isStandIn) && renameClashingColumns(document, source, contents))
    contents.fingerprint = source.fingerprint;
  return contents;
}

}  // namespace warplens::project
