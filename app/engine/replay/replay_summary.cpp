#include <format>

#include "app/engine/replay/json_table.hpp"
#include "app/engine/replay/replay.hpp"
#include "base/words.hpp"

namespace warplens::engine {
namespace {

using model::Json;

Json summaryRow(const ReplayOutcome& outcome) {
  const std::string message = joinWith("; ", outcome.errors.empty() ? outcome.notes : outcome.errors);
  Json row{
      {"input", outcome.input}, {"status", outcome.errors.empty() ? "ok" : "failed"}, {"message", message}};
  for (const auto& [step, report] : outcome.results.items()) {
    for (const auto& [field, value] : report.items()) {
      if (value.is_primitive()) row[std::format("{}.{}", step, field)] = value;
    }
  }
  return row;
}

}  // namespace

Table summaryTable(const std::vector<ReplayOutcome>& outcomes) {
  std::vector<Json> rows(outcomes.size());
  std::ranges::transform(outcomes, rows.begin(), summaryRow);
  return tableOfRows(rows);
}

}  // namespace warplens::engine
