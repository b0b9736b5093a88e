#include "compute/match/match.hpp"

#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/order.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

constexpr const char* scoreColumn = "match";

bool holdsBitStrings(const Column& column) {
  const auto isBits = [](std::string_view text) { return text.find_first_not_of("01") == std::string::npos; };
  // Most, so that a faulty string gets its own message.
  return column.kind == ColumnKind::text &&
         2 * std::ranges::count_if(*column.dictionary, isBits) > std::ssize(*column.dictionary);
}

/// The numeric columns; failing those, the truth values; failing those, a column of strings.
std::vector<Column> defaultColumns(const Table& table) {
  std::vector<Column> columns = numericColumns(table);
  if (columns.empty()) {
    std::ranges::copy_if(table.columns, std::back_inserter(columns),
                         [](const Column& column) { return column.kind == ColumnKind::boolean; });
  }
  const auto strings = std::ranges::find_if(table.columns, holdsBitStrings);
  if (columns.empty() && strings != table.columns.end()) columns.push_back(*strings);
  return columns;
}

std::string chooseTemplate(const Executor& executor, const PackedBits& bits, const Json& parameters) {
  const auto row = optionalAt<Index>(parameters, "template-row");
  if (!row) return checkedTemplate(parameters["template"], bits.length);
  if (!parameters["template"].is_null())
    throw UsageError("template-row", "give a template or a row to take it from, not both");
  if (const Index rows = executor.shards().sum(bits.rows); *row >= rows) {
    throw ParameterError("template-row",
                         std::format("the last row is {}, counted from 0", formatCount(rows - 1)));
  }
  std::string pattern = bitsOfRow(executor, bits, *row);
  if (pattern.empty())
    throw ParameterError("template-row", "that row has a missing bit, so it cannot be the template");
  return pattern;
}

/// The best rows of all are among the best of each shard.
std::vector<model::MatchData::Row> bestRows(const Executor& executor, const PackedBits& bits,
                                            const Array& equalBits, Index top) {
  const Executor alone = executor.alone();
  const Buffer<Index> rows = greatestRows(alone, equalBits, top);
  const auto counts = alone.download(gather(alone, equalBits, rows).bytes().as<std::int32_t>());
  const Index earlier = executor.shards().partitionOf(bits.rows).own().begin;
  std::vector<std::tuple<Index, double, std::string>> own;
  for (const Index row : alone.download(rows)) {
    own.emplace_back(earlier + row, counts[own.size()] / static_cast<double>(bits.length),
                     bitsOfRow(alone, bits, row));
  }

  std::vector<model::MatchData::Row> best;
  for (auto& [row, score, text] : executor.shards().concatenated(std::move(own)))
    best.push_back({row, score, std::move(text)});
  std::ranges::stable_sort(best, std::greater{}, &model::MatchData::Row::score);
  best.resize(std::min(std::ssize(best), top));
  return best;
}

model::MatchData depict(const Executor& executor, const PackedBits& bits, const MatchResult& found,
                        Index top) {
  const auto length = static_cast<double>(bits.length);
  model::MatchData matches{
      .scores = {.counts = found.rowsByScore, .missing = summarize(executor, found.equalBits).missing}};
  for (Index edge = 0; edge <= bits.length + 1; ++edge)
    matches.scores.edges.push_back((static_cast<double>(edge) - 0.5) / length);
  matches.best = bestRows(executor, bits, found.equalBits, top);
  return matches;
}

TextGrid listBest(const model::MatchData& matches) {
  TextGrid grid{{"row", "match", "bits", "differs at"}};
  for (const auto& [row, score, bits] : matches.best) {
    std::string marks(bits.size(), '.');
    for (std::size_t i = 0; i < bits.size(); ++i) {
      if (bits[i] != matches.pattern[i]) marks[i] = '^';
    }
    grid.push_back({std::to_string(row), formatNumber(score, 4), bits, marks});
  }
  return grid;
}

Result runMatch(const Executor& executor, const Value& data, const Json& parameters,
                const RunContext& context) {
  const auto& table = std::get<Table>(data);
  const std::vector<Column> columns =
      parameters["columns"].is_null() ? defaultColumns(table) : chosenColumns(table, parameters);
  const auto inWhole = [&](Index row) { return context.rowInWhole(executor, row); };
  const PackedBits bits = packBits(executor, columns, inWhole);
  // The template's row is counted in the whole table, and need not be among the selected ones.
  const bool fromWhole = context.part && !parameters["template-row"].is_null();
  const std::string pattern = chooseTemplate(
      executor, fromWhole ? packBits(executor, namedColumns(context.part->whole, namesOf(columns))) : bits,
      parameters);
  const MatchResult found = match(executor, bits, pattern);

  model::MatchData matches = depict(executor, bits, found, parameters["top"]);
  matches.pattern = pattern;
  Json best = Json::array();
  for (model::MatchData::Row& one : matches.best) {
    one.row = inWhole(one.row);
    best.push_back({{"row", one.row}, {"match", one.score}, {"bits", one.bits}});
  }
  Index equalBits = 0;
  for (Index equal = 0; equal <= bits.length; ++equal) equalBits += equal * found.rowsByScore[equal];
  const Index rows = executor.shards().sum(bits.rows);
  const Index missing = matches.scores.missing;
  const double total = static_cast<double>(equalBits) / static_cast<double>(bits.length);
  const double mean = total / static_cast<double>(rows - missing);
  Result result{.report = {{"columns", namesOf(columns)},
                           {"template", pattern},
                           {"total", total},
                           {"mean", mean},
                           {"missing", missing},
                           {"rows_by_equal_bits", found.rowsByScore},
                           {"best", best}},
                .headlines = {{"Exact matches", formatShare(found.rowsByScore.back(), rows)},
                              {"Mean score", formatNumber(mean)},
                              {"Total", formatNumber(total, 12)},
                              {"Rows left out", formatShare(missing, rows)}},
                .details = [matches] { return listBest(matches); },
                .view = matches};
  result.chosen = {{"template", pattern}};
  Column scores = derive(executor, {{{"equal", found.equalBits}}}, {std::format("equal / {}", bits.length)});
  scores.name = scoreColumn;
  result.output = AddedColumns{{scores}};
  return result;
}

Json suggestMatch(const Executor& executor, const Value& data) {
  std::vector<std::string> names;
  for (const Column& column : std::get<Table>(data).columns) {
    if (holdsBitStrings(column)) return {{"columns", Json::array({column.name})}, {"template-row", 0}};
    const Summary summary = summarize(executor, column.values);
    const bool canBeBits = column.kind == ColumnKind::number || column.kind == ColumnKind::boolean;
    if (canBeBits && summary.whole && summary.min >= 0 && summary.max <= 1) names.push_back(column.name);
  }
  return {{"columns", names}, {"template-row", 0}};
}

}  // namespace

Analysis matchAnalysis() {
  Field columns =
      columnsField("Columns of 0 and 1 or of true and false, or one column of strings such as 0110");
  columns.acceptsText = true;
  return {{.id = "match",
           .title = "Match",
           .help = "Find the rows most like a pattern of yes-or-no values",
           .icon = "match",
           .shortcut = "Ctrl+6",
           .purpose = Purpose::summarise,
           .keywords = "bits template similar hamming nearest",
           .inputs = {{.accepts = {PortKind::table}}},
           .outputs = {{.kind = PortKind::columns}},
           .columnNaming = {scoreColumn},
           .fields = {{.id = "template",
                       .label = "Template",
                       .help = "The bits to compare each row with, such as 0111",
                       .kind = FieldKind::bits,
                       .required = true,
                       .orElse = "template-row",
                       .clearedBy = "template-row"},
                      {.id = "template-row",
                       .label = "Template's row",
                       .help = "Take the template from this row, counted from 0",
                       .kind = FieldKind::integer,
                       .min = 0,
                       .max = 1e15,
                       .clearedBy = "template",
                       .inForm = false},
                      columns,
                      {.id = "top",
                       .label = "Best rows",
                       .help = "How many of the best rows to list",
                       .kind = FieldKind::integer,
                       .defaultValue = 10,
                       .min = 0,
                       .max = 10'000}},
           .views = {{.kind = ViewKind::matches,
                      .title = "Best matches",
                      .note = "Marked bits differ from the template",
                      .fields = {{Role::row, "template-row"}}}}},
          runMatch,
          suggestMatch};
}

}  // namespace warplens::analyses
