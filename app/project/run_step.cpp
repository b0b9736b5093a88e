#include "app/project/run_step.hpp"

#include "app/project/catalogue.hpp"
#include "base/error.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/rows/gather.hpp"

namespace warplens::project {
namespace {

Result runOnSomeRows(const Executor& executor, const Table& table, const Step& step, const Json& parameters,
                     const Preview& preview) {
  const Buffer<Index> rows =
      positionsOfOnes(executor, selectRows(executor, table, {step.where, "where"}).flags);
  // To `info`, which counts rows, none is an answer.
  if (rows.size() == 0 && step.analysis != "info")
    throw ParameterError("where", "no row meets the condition");
  const auto placed = [&](Result result) {
    result.added = scatter(executor, Table{std::move(result.added)}, rows, table.rows()).columns;
    result.report["selected"] = rows.size();
    result.figures.insert(result.figures.begin(), {"Selected rows", formatShare(rows.size(), table.rows())});
    return result;
  };
  RunContext context{.part = RunContext::Part{table, rows}, .renamedColumns = step.renamedColumns};
  if (preview) context.preview = [&](const auto& make) { return preview([&] { return placed(make()); }); };
  return placed(
      findAnalysis(step.analysis).run(executor, gather(executor, table, rows), parameters, context));
}

}  // namespace

Result runStep(const Executor& executor, const Dataset& data, const Step& step, const Preview& preview) {
  const Analysis& analysis = findAnalysis(step.analysis);
  const Json parameters = validate(analysis.fields, step.parameters);
  if (!analysis.takes(kindOf(data))) {
    throw Error(std::format("{} needs a {}, and this is a {}", analysis.id, nameOf(analysis.accepts.front()),
                            nameOf(kindOf(data))));
  }
  if (const auto* table = std::get_if<Table>(&data)) {
    return step.where.empty() ? analysis.run(executor, data, parameters,
                                             {.preview = preview, .renamedColumns = step.renamedColumns})
                              : runOnSomeRows(executor, *table, step, parameters, preview);
  }
  if (!step.where.empty())
    throw ParameterError("where", "a condition selects a table's rows, and this is a volume");
  Result result = analysis.run(executor, data, parameters, {preview});
  for (const Field& field : analysis.fields) {
    if (field.needsTable()) result.unused.push_back(field.id);
  }
  return result;
}

bool isIncomplete(const Step& step) {
  return std::ranges::any_of(findAnalysis(step.analysis).fields,
                             [&](const Field& field) { return field.isLacking(step.parameters); });
}

bool addsColumns(const Step& step) {
  return findAnalysis(step.analysis).makes == Analysis::Makes::newColumns;
}

}  // namespace warplens::project
