#include "compute/join/join.hpp"

#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/describe.hpp"
#include "app/analyses/support/grouping.hpp"
#include "app/analyses/support/key_conditions.hpp"
#include "app/analyses/support/local_dates.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {
namespace {

using Names = std::vector<std::string>;

void requireColumns(const Table& table, const Names& names, const std::string& parameter) {
  for (const std::string& name : names) namedColumn(table, name, parameter);
}

JoinParameters suggestedKeys(const Executor& executor, const Table& table, const Table& other) {
  if (const std::vector<KeySuggestion> found = suggestKeys(executor, table, other); !found.empty())
    return {{found.front().column}, {found.front().otherColumn}};
  // Ids such as 007 are text in one file and numbers in another. The join refuses those, and says why.
  for (const Column& ours : table.columns) {
    for (const Column& theirs : other.columns) {
      if ((ours.kind == ColumnKind::text) != (theirs.kind == ColumnKind::text) &&
          plainName(ours.name) == plainName(theirs.name))
        return {{ours.name}, {theirs.name}};
    }
  }
  throw ParameterError("on", "choose the columns to match by, since none look alike");
}

JoinParameters keysOf(const Executor& executor, const Table& table, const Table& other,
                      const Json& parameters) {
  JoinParameters keys{optionalAt<Names>(parameters, "on").value_or(Names()),
                      optionalAt<Names>(parameters, "other-on").value_or(Names())};
  if (keys.on.empty()) return suggestedKeys(executor, table, other);
  if (keys.otherOn.empty()) keys.otherOn = keys.on;
  if (keys.otherOn.size() != keys.on.size()) {
    throw ParameterError(
        "other-on", std::format("choose {} of the other table too", formatCount(std::ssize(keys.on), "key")));
  }
  requireColumns(other, keys.otherOn, "other-on");
  return keys;
}

JoinParameters settingsOf(const Executor& executor, const Table& table, const Table& other,
                          const Json& parameters) {
  JoinParameters settings = keysOf(executor, table, other, parameters);
  settings.take = optionalAt<Names>(parameters, "take").value_or(namesOf(other.columns));
  requireColumns(other, settings.take, "take");
  if (parameters["take"].is_null()) {
    std::erase_if(settings.take,
                  [&](const std::string& name) { return std::ranges::count(settings.otherOn, name) > 0; });
  }
  static const std::map<Json, JoinKind> kinds{{"left", JoinKind::left},
                                              {"inner", JoinKind::inner},
                                              {"full", JoinKind::full},
                                              {"anti", JoinKind::anti}};
  settings.kind = kinds.at(parameters["kind"]);
  if (parameters["repeats"] != "refuse")
    settings.repeats = parameters["repeats"] == "first" ? Repeats::first : Repeats::all;
  return settings;
}

/// A key may be a formula, as those of a table of groups are. It then gets a column until the join is made.
Table withComputedKeys(const Executor& executor, Table table, const Names& keys) {
  for (const std::string& key : keys) {
    if (table.find(key) != nullptr) continue;
    const std::optional<expression::Node> tree = expression::tryParse(key);
    const bool isFormula = tree && tree->kind == expression::Node::Kind::call && key.ends_with(')');
    table.append(isFormula ? evaluateKey(executor, table, {key}, "on") : namedColumn(table, key, "on"));
  }
  return table;
}

void alignKeys(const Executor& executor, Table& table, Table& other, const JoinParameters& settings) {
  for (std::size_t key = 0; key < settings.on.size(); ++key) {
    alignDatesWithTimes(executor, *std::ranges::find(table.columns, settings.on[key], &Column::name),
                        *std::ranges::find(other.columns, settings.otherOn[key], &Column::name));
  }
}

/// Undoes `alignKeys` in the columns of `result` from `first` on, which come from those `names` of `source`.
void restoreDates(const Executor& executor, Table& result, std::size_t first, const Table& source,
                  const Names& names) {
  for (std::size_t i = 0; i < names.size() && first + i < result.columns.size(); ++i) {
    Column& column = result.columns[first + i];
    if (column.kind == ColumnKind::timestamp && source.find(names[i])->kind == ColumnKind::date)
      column = asLocalDates(executor, column);
  }
}

void listProblems(const JoinProblems& problems, const Names& keys, Result& result) {
  TextGrid grid{{"problem"}};
  std::ranges::copy(keys, std::back_inserter(grid.front()));
  grid.front().emplace_back("rows");
  for (const auto& [title, found] :
       {std::pair{"Repeated in the other table", problems.repeated}, {"No match", problems.unmatched}}) {
    for (const std::vector<std::string>& cells : readableGrid(found) | std::views::drop(1))
      std::ranges::copy(cells, std::back_inserter(grid.emplace_back(1, title)));
    std::ranges::move(conditionOfEachRow(found, keys), std::back_inserter(result.detailConditions));
  }
  result.details = [grid] { return grid; };
}

/// A join that is refused over its repeated keys still counts its matches, and leaves the table as it is.
std::pair<JoinResult, std::exception_ptr> joinOrCount(const Executor& executor, const Table& table,
                                                      const Table& other, JoinParameters settings) {
  try {
    return {join(executor, table, other, settings), nullptr};
  } catch (const ParameterError& error) {
    if (error.parameter() != "repeats") throw;
    settings.kind = JoinKind::left;
    settings.repeats = Repeats::first;
    settings.take.clear();
    return {join(executor, table, other, settings), std::current_exception()};
  }
}

Result runJoin(const Executor& executor, const Value& data, const Json& parameters,
               const RunContext& context) {
  const auto& own = std::get<Table>(data);
  const auto& other = std::get<Table>(context.inputs.at("with"));
  const JoinParameters settings = settingsOf(executor, own, other, parameters);
  const Table table = withComputedKeys(executor, own, settings.on);
  Table aligned = table;
  Table otherAligned = other;
  alignKeys(executor, aligned, otherAligned, settings);
  auto [joined, refusal] = joinOrCount(executor, aligned, otherAligned, settings);
  restoreDates(executor, joined.table, table.columns.size(), other, settings.take);
  std::vector<Column>& columns = joined.table.columns;
  // The other table's rows with no match have their key nowhere else.
  if (settings.kind != JoinKind::full || refusal) {
    restoreDates(executor, joined.table, 0, table, namesOf(own.columns));
    columns.erase(columns.begin() + std::ssize(own.columns), columns.begin() + std::ssize(table.columns));
  }

  const Index rows = totalRows(executor, joined.table);
  const Index ownRows = joined.matched + joined.unmatched;
  Result result{.report = {{"on", settings.on},
                           {"other_on", settings.otherOn},
                           {"rows", rows},
                           {"matched", joined.matched},
                           {"unmatched", joined.unmatched},
                           {"other_unmatched", joined.otherUnmatched},
                           {"repeated_keys", joined.repeatedKeys}},
                .headlines = {{"Matched", formatShare(joined.matched, ownRows)},
                              {"Unmatched", formatShare(joined.unmatched, ownRows)},
                              {"Unmatched in other table",
                               formatShare(joined.otherUnmatched, totalRows(executor, other))},
                              {"Repeated keys", formatCount(joined.repeatedKeys)},
                              {"Rows now", formatCount(rows)}},
                .chosen = {{"on", settings.on}, {"other-on", settings.otherOn}, {"take", settings.take}},
                .line = std::format("{} on {}; {} matched", context.names.at("with"),
                                    joinWith(", ", settings.on), formatShare(joined.matched, ownRows)),
                .output = joined.table,
                .refusal = refusal};
  if (parameters["on"].empty()) result.settled = {{"on", settings.on}, {"other-on", settings.otherOn}};
  constexpr Index listedKeys = 50;
  if (joined.unmatched + joined.repeatedKeys > 0) {
    JoinProblems problems = findJoinProblems(executor, aligned, otherAligned, settings, listedKeys);
    restoreDates(Executor(Device::cpu), problems.unmatched, 0, table, settings.on);
    listProblems(problems, settings.on, result);
    if (table.columns.size() > own.columns.size()) result.detailConditions.clear();
  }
  return result;
}

Field joinKeysField(std::string id, std::string label, std::string help) {
  return {.id = std::move(id),
          .label = std::move(label),
          .help = std::move(help),
          .kind = FieldKind::column,
          .count = Field::anyCount,
          .acceptsText = true,
          .clearedBy = "with",
          .isOrdered = true};
}

std::vector<Field> joinFields() {
  Field otherKeys =
      joinKeysField("other-on", "Key in the other table", "Its key columns, if they have other names");
  otherKeys.input = "with";
  return {joinKeysField("on", "Key in this table",
                        "The columns to match by; by default, a pair that looks alike"),
          otherKeys,
          {.id = "kind",
           .label = "Keep",
           .help = "Which rows stay: all of the first table's, those that match, all of both, or those that "
                   "do not match",
           .kind = FieldKind::choice,
           .defaultValue = "left",
           .choices = {{"left", "All rows of this table"},
                       {"inner", "Only those that match"},
                       {"full", "All rows of both"},
                       {"anti", "Only those with no match"}}},
          {.id = "repeats",
           .label = "Repeated key",
           .help = "What to do if the other table has a key twice; every match multiplies rows",
           .kind = FieldKind::choice,
           .defaultValue = "refuse",
           .choices = {{"refuse", "Stop"}, {"first", "Take its first row"}, {"all", "Take every row"}}},
          {.id = "take",
           .label = "Columns to add",
           .help = "The other table's columns to add; all but its keys by default",
           .kind = FieldKind::column,
           .count = Field::anyCount,
           .acceptsText = true,
           .input = "with"}};
}

}  // namespace

Analysis joinAnalysis() {
  return {
      {.id = "join",
       .title = "Join",
       .help = "Add columns from another table, where a key matches",
       .icon = "join",
       .shortcut = "Ctrl+J",
       .purpose = Purpose::combine,
       .keywords = "lookup vlookup xlookup merge match relate link back",
       .inputs =
           {{.accepts = {PortKind::table}},
            {.id = "with", .accepts = {PortKind::table}, .label = "Other table", .help = "The other table"}},
       .outputs = {{.kind = PortKind::table}},
       .fields = joinFields(),
       .views = {{ViewKind::list, "Keys to check",
                  "The commonest keys that have no match, or several. A click selects their rows."}},
       .keepsAllColumns = true,
       .replacesInput = true},
      runJoin};
}

}  // namespace warplens::analyses
