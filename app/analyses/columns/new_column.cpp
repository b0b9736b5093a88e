#include "app/analyses/columns/new_column.hpp"

#include "app/analyses/support/describe.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/rows/gather.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

std::vector<Headline> headlinesOfColumn(const Column& column, const Summary& summary, Index rows) {
  std::vector<Headline> headlines{{"Type", std::string(describeColumn(column).plainTypeName())},
                                  {"Missing", formatShare(summary.missing, rows)}};
  if (summary.infinite > 0) headlines.push_back({"Infinite", formatShare(summary.infinite, rows)});
  if (summary.finite == 0 || column.kind == ColumnKind::text) return headlines;
  if (column.kind == ColumnKind::boolean) {
    headlines.push_back(
        {"True", formatShare(std::llround(summary.mean * static_cast<double>(summary.finite)), rows)});
  } else {
    headlines.insert(headlines.end(), {{"Minimum", formatValue(column, summary.min)},
                                       {"Mean", formatValue(column, summary.mean)},
                                       {"Maximum", formatValue(column, summary.max)}});
  }
  return headlines;
}

/// Gives the first rows of the new column, beside those that it is made from.
TextGrid previewOf(const Executor& executor, const Table& table, const Column& column,
                   const std::string& formula) {
  constexpr Index rows = 20;
  Table shown;
  for (const std::string& name : expression::namesIn(formula)) shown.append(*table.find(name));
  shown.append(column);
  shown.columns.back().name = "result";
  return readableGrid(fetchRows(executor, shown, 0, rows));
}

}  // namespace

model::Descriptor addingColumn(model::Descriptor descriptor) {
  descriptor.purpose = Purpose::columns;
  descriptor.inputs = {{.accepts = {PortKind::table}}};
  descriptor.outputs = {{.kind = PortKind::columns}};
  descriptor.columnNaming.nameField = "name";
  const bool isNamedByUser = descriptor.columnNaming.describingFields.empty();
  descriptor.fields.insert(isNamedByUser ? descriptor.fields.begin() : descriptor.fields.end(),
                           {.id = "name",
                            .label = "Name",
                            .help = "The new column's name",
                            .kind = FieldKind::text,
                            .required = isNamedByUser});
  return descriptor;
}

Result newColumn(const Executor& executor, const Table& table, const expression::Formula& formula) {
  const Column column = derive(executor, table, formula);
  const Summary summary = summarize(executor, column.values);
  const Index rows = totalRows(executor, table);
  return {.report = {{"type", column.typeName()},
                     {"rows", rows},
                     {"missing", summary.missing},
                     {"infinite", summary.infinite}},
          .headlines = headlinesOfColumn(column, summary, rows),
          .line = formula.text,
          .details = [preview = previewOf(executor, table, column, formula.text)] { return preview; },
          .output = AddedColumns{{column}}};
}

}  // namespace warplens::analyses
