#include "app/engine/sources/reread.hpp"

#include <format>

#include "app/engine/sources/sources.hpp"
#include "app/model/column_names.hpp"
#include "app/model/node_state.hpp"
#include "compute/summary/fingerprint.hpp"

namespace warplens::engine {
namespace {

using model::changedNote;
using model::Document;
using model::Json;
using model::Node;
using model::NodeId;

io::Contents readWithFingerprint(LateExecutor& late, const Node& source,
                                 const io::FirstColumnsSink& showFirstColumns = {}) {
  io::Contents contents = readSource(late, source, showFirstColumns);
  if (source.isFile() && source.fingerprint) contents.fingerprint = fingerprint(late.device(), contents.data);
  return contents;
}

/// Gives the names by which other steps and the selection know the columns that steps add.
std::set<std::string> claimedNames(const Document& document, NodeId source) {
  std::set<std::string> names;
  for (const NodeId step : document.columnStepsOf(source)) {
    if (document.at(step).isIncomplete()) continue;
    for (std::string& name : model::givenColumnNames(document.at(step))) names.insert(std::move(name));
  }
  return names;
}

/// Gives that data, and the hidden copies of it that have the steps of made tables from format 1.
std::vector<NodeId> withSnapshots(const Document& document, NodeId source) {
  std::vector<NodeId> all{source};
  for (const Node& node : document.nodes()) {
    if (node.analysis == model::openAnalysis && node.data() == model::Port{source}) all.push_back(node.id);
  }
  return all;
}

/// Tells whether the steps lack a column that they name, or may get text where they had numbers.
bool failsSteps(const Document& document, const Node& source, const io::Contents& contents) {
  const auto* table = std::get_if<Table>(&contents.data);
  if (table == nullptr) return false;
  std::set<std::string> named;
  std::set<std::string> claimed;
  for (const NodeId data : withSnapshots(document, source.id)) {
    named.merge(expression::namesIn(document.at(data).selection));
    for (const NodeId step : document.stepsOf(data)) named.merge(columnsNamedBy(document, step));
    claimed.merge(claimedNames(document, data));
  }
  const bool hasQuotedText = std::ranges::count(contents.notes, "quotes", &io::Note::parameter) > 0;
  return std::ranges::any_of(named, [&](const std::string& name) {
    const Column* column = table->find(name);
    return column == nullptr ? !claimed.contains(name) : hasQuotedText && column->kind == ColumnKind::text;
  });
}

/// Release 0.1 judged some headers and quotes otherwise, and a project holds only the options that were
/// given. So the other readings are tried, and the fingerprint tells which one the steps were made for.
std::optional<io::Contents> readAsWhenSaved(LateExecutor& late, const Document& document,
                                            const Node& source) {
  for (const auto& [option, value] : {std::pair{"header", "yes"}, {"header", "no"}, {"quotes", "ignore"}}) {
    if (!source.parameters.value(option, Json()).is_null()) continue;
    Node other = source;
    other.parameters[option] = value;
    try {
      io::Contents contents = readWithFingerprint(late, other);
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
bool renameClashingColumns(const Document& document, const Node& source, io::Contents& contents) {
  auto* table = std::get_if<Table>(&contents.data);
  if (table == nullptr) return false;
  std::set<std::string> claimed;
  for (const NodeId data : withSnapshots(document, source.id)) claimed.merge(claimedNames(document, data));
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

io::Contents readForSteps(LateExecutor& late, const Document& document, const Node& source,
                          const io::FirstColumnsSink& showFirstColumns) {
  io::Contents contents = readWithFingerprint(late, source, showFirstColumns);
  const std::string earlier = source.fingerprint.value_or("");
  const bool hasChanged = !earlier.empty() && earlier != contents.fingerprint;
  if ((hasChanged || source.cells) && failsSteps(document, source, contents)) {
    if (std::optional<io::Contents> asSaved = readAsWhenSaved(late, document, source))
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
    contents.fingerprint = earlier;
  return contents;
}

}  // namespace warplens::engine
