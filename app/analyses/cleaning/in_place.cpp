#include "app/analyses/cleaning/in_place.hpp"

#include <format>

#include "app/analyses/support/describe.hpp"
#include "base/format.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {

model::Descriptor changingTable(model::Descriptor descriptor) {
  descriptor.inputs = {{.accepts = {PortKind::table}}};
  descriptor.outputs = {{.kind = PortKind::table}};
  descriptor.keepsAllColumns = descriptor.replacesInput = descriptor.acceptsNoRows = true;
  return descriptor;
}

Field changedColumnField(std::string help) {
  return {.id = "column",
          .label = "Column",
          .help = std::move(help),
          .kind = FieldKind::column,
          .noneLabel = "Choose one",
          .acceptsText = true};
}

Result unchanged(const Executor& executor, const Table& table) {
  return {.report = {{"rows", totalRows(executor, table)}}, .line = "nothing is chosen yet", .output = table};
}

Result withColumnChanged(const Executor& executor, const Table& table, const std::string& name,
                         const expression::Formula& formula, const std::string& line) {
  Table changed = table;
  Column& column = *std::ranges::find(changed.columns, name, &Column::name);
  const Index before = summarize(executor, column.values).missing;
  try {
    column = derive(executor, table, formula);
  } catch (const ParameterError& error) {
    // The user has not typed the formula, so a place in it would say nothing.
    throw ParameterError(error.parameter(), error.what());
  }
  column.name = name;
  const Index missing = summarize(executor, column.values).missing;
  const Index rows = totalRows(executor, table);

  Result result{.report = {{"rows", rows},
                           {"column", name},
                           {"type", column.typeName()},
                           {"missing_before", before},
                           {"missing", missing}},
                .headlines = {{"Type", std::string(describeColumn(column).plainTypeName())},
                              {"Missing before", formatShare(before, rows)},
                              {"Missing now", formatShare(missing, rows)}},
                .line = line};
  if (missing < before) result.line += std::format("; {} filled", formatCount(before - missing));
  if (missing > before) {
    result.line += std::format("; {} now missing", formatCount(missing - before));
    result.notes.push_back(
        std::format("this leaves {} of \"{}\" missing", formatCount(missing - before, "more value"), name));
  }
  result.output = std::move(changed);
  return result;
}

}  // namespace warplens::analyses
