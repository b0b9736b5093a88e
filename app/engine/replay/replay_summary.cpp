#include <format>

#include "app/engine/replay/replay.hpp"
#include "base/words.hpp"
#include "compute/text/encode.hpp"

namespace warplens::engine {
namespace {

using model::Json;
using model::toString;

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

template <class T>
Column numberColumn(const Executor& executor, const std::vector<Json>& cells) {
  std::vector<T> values(cells.size(), std::numeric_limits<T>::quiet_NaN());
  std::vector<std::uint8_t> validBits(divideUp(std::ssize(cells), 8));
  for (std::size_t row = 0; row < cells.size(); ++row) {
    if (cells[row].is_null()) continue;
    values[row] = cells[row];
    validBits[row / 8] |= static_cast<std::uint8_t>(1 << row % 8);
  }
  return {.values = Array(executor.upload(values),
                          std::is_integral_v<T> ? executor.upload(validBits) : Buffer<std::uint8_t>())};
}

Column summaryColumn(const std::vector<Json>& cells) {
  const Executor executor(Device::cpu);
  const auto allAre = [&](auto test) {
    return std::ranges::all_of(cells, [&](const Json& cell) { return cell.is_null() || test(cell); });
  };
  if (allAre(
          [](const Json& cell) { return cell.is_number_integer() && std::abs(cell.get<double>()) < 0x1p62; }))
    return numberColumn<Index>(executor, cells);
  if (allAre([](const Json& cell) { return cell.is_number(); })) return numberColumn<double>(executor, cells);
  std::vector<std::string> texts(cells.size());
  std::ranges::transform(cells, texts.begin(),
                         [](const Json& cell) { return cell.is_null() ? "" : toString(cell); });
  return encodeText(executor, std::ssize(texts), [&](Index row) { return std::string_view(texts[row]); });
}

}  // namespace

Table summaryTable(const std::vector<ReplayOutcome>& outcomes) {
  Json columns = Json::object();
  for (std::size_t row = 0; row < outcomes.size(); ++row) {
    const Json cells = summaryRow(outcomes[row]);
    for (const auto& [name, cell] : cells.items()) columns[name][row] = cell;
  }
  Table table;
  for (const auto& [name, given] : columns.items()) {
    std::vector<Json> cells(given.begin(), given.end());
    cells.resize(outcomes.size());
    table.columns.push_back(summaryColumn(cells));
    table.columns.back().name = name;
  }
  return table;
}

}  // namespace warplens::engine
