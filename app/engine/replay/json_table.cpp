#include "app/engine/replay/json_table.hpp"

#include "compute/text/encode.hpp"

namespace warplens::engine {
namespace {

using model::Json;
using model::toString;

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

Column columnOfCells(const std::vector<Json>& cells) {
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

Table tableOfRows(const std::vector<Json>& rows) {
  Json columns = Json::object();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const auto& [name, cell] : rows[row].items()) columns[name][row] = cell;
  }
  Table table;
  for (const auto& [name, given] : columns.items()) {
    std::vector<Json> cells(given.begin(), given.end());
    cells.resize(rows.size());
    table.columns.push_back(columnOfCells(cells));
    table.columns.back().name = name;
  }
  return table;
}

}  // namespace warplens::engine
