#include "app/io/tables/columns.hpp"

#include <format>
#include <ranges>

#include "base/error.hpp"
#include "base/format.hpp"

namespace warplens::io {

std::vector<WantedColumn> chooseColumns(Reading& reading, const std::vector<std::string>& names) {
  if (names.empty()) throw Error("the table has no columns");
  if (std::ssize(names) > maxColumns) {
    throw Error(std::format("it has {}, and the limit is {}", formatCount(std::ssize(names), "column"),
                            formatCount(maxColumns)));
  }
  const ReadOptions& options = reading.options;
  reading.heed({"read-columns", "types"});
  const std::set<std::string> chosen(options.columns.begin(), options.columns.end());

  std::set<std::string> taken;
  std::map<std::string, int> copies;
  std::vector<WantedColumn> wanted;
  for (Index i = 0; i < std::ssize(names); ++i) {
    const std::string given = names[i].empty() ? defaultColumnName(i) : names[i];
    std::string name = given;
    while (!taken.insert(name).second) name = std::format("{}_{}", given, ++copies[given] + 1);
    if (reading.isPreview || chosen.empty() || chosen.contains(name)) wanted.push_back({i, name});
  }

  // In a dialog, another option may just have changed the names.
  const auto require = [&](const char* option, const std::string& name) {
    if (!reading.isPreview && !taken.contains(name))
      throw ParameterError(option, std::format("there is no column \"{}\"", name));
  };
  for (const std::string& name : chosen) require("read-columns", name);
  for (const std::string& name : std::views::keys(options.types)) require("types", name);
  return wanted;
}

std::vector<WantedColumn> onlyNeeded(const Reading& reading, std::vector<WantedColumn> wanted) {
  const std::set<std::string>& needed = reading.options.neededColumns;
  const auto isNeeded = [&](const WantedColumn& column) { return needed.contains(column.name); };
  if (std::ranges::any_of(wanted, isNeeded)) std::erase_if(wanted, std::not_fn(isNeeded));
  return wanted;
}

}  // namespace warplens::io
