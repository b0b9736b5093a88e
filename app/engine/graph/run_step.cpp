#include "app/engine/graph/run_step.hpp"

#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/align.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/rows/gather.hpp"

namespace warplens::engine {
namespace {

using analyses::Result;

Result runOnSomeRows(const Executor& executor, const analyses::Analysis& analysis, const Table& table,
                     const std::string& where, const model::Json& parameters, analyses::RunContext context) {
  const Buffer<Index> rows = positionsOfOnes(executor, selectRows(executor, table, {where, "where"}).flags);
  const Index selected = executor.shards().sum(rows.size());
  const Index total = executor.shards().sum(table.rows());
  if (selected == 0 && !analysis.descriptor.acceptsNoRows)
    throw ParameterError("where", "no row meets the condition");
  const auto placed = [&](Result result) {
    if (auto* added = std::get_if<analyses::AddedColumns>(&result.output))
      added->columns = scatter(executor, Table{std::move(added->columns)}, rows, table.rows()).columns;
    result.report["selected"] = selected;
    result.headlines.insert(result.headlines.begin(), {"Selected rows", model::formatShare(selected, total)});
    return result;
  };
  context.part = {table, rows};
  if (const analyses::Preview preview = context.preview) {
    context.preview = [&placed, preview](const auto& make) {
      return preview([&] { return placed(make()); });
    };
  }
  return placed(analysis.run(executor, gather(executor, table, rows), parameters, context));
}

void requireKinds(const model::Descriptor& analysis, const std::map<std::string, analyses::Value>& inputs) {
  for (const model::Input& input : analysis.inputs) {
    if (!inputs.contains(input.id)) continue;
    const model::PortKind kind = analyses::portKindOf(inputs.at(input.id));
    if (!input.takes(kind)) {
      throw Error(std::format("{} needs a {}, and this is a {}", analysis.id, nameOf(input.accepts.front()),
                              nameOf(kind)));
    }
  }
}

}  // namespace

Result runStep(const Executor& executor, const model::Node& step, const std::string& where,
               analyses::RunContext context) {
  const analyses::Analysis& analysis = analyses::analysisNamed(step.analysis);
  const model::Json parameters = model::validate(analysis.descriptor.fields, step.parameters);
  requireKinds(analysis.descriptor, context.inputs);
  std::vector<std::string> notes;
  if (analyses::kindOf(context.inputs.at(model::dataInput)) == DataKind::volume) {
    notes = analyses::alignInputs(executor, context.inputs, context.names);
  } else if (context.inputs.contains(model::regionInput)) {
    throw ParameterError(model::regionInput, "a region selects a volume's voxels, and this is a table");
  }
  const analyses::Value data = std::move(context.inputs.extract(model::dataInput).mapped());
  if (const auto* table = std::get_if<Table>(&data)) {
    return where.empty() ? analysis.run(executor, data, parameters, context)
                         : runOnSomeRows(executor, analysis, *table, where, parameters, context);
  }
  if (!where.empty())
    throw ParameterError("where", "a condition selects a table's rows, and this is a volume");
  Result result = analysis.run(executor, data, parameters, context);
  result.notes.insert(result.notes.begin(), notes.begin(), notes.end());
  for (const model::Field& field : analysis.descriptor.fields) {
    if (field.needsTable()) result.unused.push_back(field.id);
  }
  return result;
}

}  // namespace warplens::engine
