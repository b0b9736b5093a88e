#include "app/analyses/support/columns.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <ranges>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/histogram/histogram.hpp"
#include "compute/summary/bulk.hpp"
#include "compute/summary/summary.hpp"
#include "compute/text/encode.hpp"

namespace warplens::analyses {
namespace {

/// The kinds of content are listed from the most interesting to the least.
enum class Content : std::uint8_t { measurement, otherNumber, time, category, blank };

/// Gives a name's last word in lower case. Words split at punctuation and in camel case, so "userID" gives
/// "id".
std::string lastWord(std::string_view name) {
  std::string word;
  bool afterBreak = false;
  bool afterSmall = false;
  for (const unsigned char letter : name) {
    if (std::isalpha(letter) != 0) {
      if (afterBreak || (afterSmall && std::isupper(letter) != 0)) word.clear();
      word += static_cast<char>(std::tolower(letter));
    }
    afterBreak = std::isalpha(letter) == 0;
    afterSmall = std::islower(letter) != 0;
  }
  return word;
}

/// pandas and R save their row labels as a first column with no name, and filtering leaves gaps in those.
bool isUnnamedIndex(const Table& table, const Column& column) {
  if (column.name.starts_with("__index_level_") || column.name.starts_with("Unnamed: 0")) return true;
  return column.name == defaultColumnName(0) && table.columns.size() > 2 &&
         table.columns.front().name == column.name && table.find(defaultColumnName(1)) == nullptr;
}

bool isLabel(const Table& table, const Column& column, const Summary& summary) {
  if (!summary.whole) return false;
  constexpr std::array labelWords{"id", "index", "idx", "key", "row", "no", "number", "year", "cluster"};
  if (isUnnamedIndex(table, column) || inLowerCase(column.name).starts_with("id_")) return true;
  if (std::ranges::count(labelWords, lastWord(column.name)) > 0) return true;
  // Row numbers fill their range evenly, one to a row.
  return summary.storedMax - summary.storedMin + 1 == summary.finite + summary.missing &&
         std::abs(summary.mean - (summary.min + summary.max) / 2) < 1e-6;
}

Content contentOf(const Executor& executor, const Table& table, const Column& column) {
  const Summary summary = summarize(executor, column.values);
  if (summary.finite == 0) return Content::blank;
  if (column.kind == ColumnKind::text || column.kind == ColumnKind::boolean) return Content::category;
  if (column.kind != ColumnKind::number) return Content::time;
  const bool measures =
      summary.min < summary.max && summary.infinite == 0 && !isLabel(table, column, summary);
  return measures ? Content::measurement : Content::otherNumber;
}

std::vector<Column> withContent(const Executor& executor, const Table& table, Content content) {
  std::vector<Column> columns;
  std::ranges::copy_if(table.columns, std::back_inserter(columns),
                       [&](const Column& column) { return contentOf(executor, table, column) == content; });
  return columns;
}

}  // namespace

Column namedColumn(const Table& table, const std::string& name, const std::string& parameter) {
  if (const Column* column = table.find(name)) return *column;
  constexpr std::size_t listed = 20;
  const std::string names = joinWith(", ", table.columns | std::views::take(listed),
                                     [](const Column& one) { return '"' + one.name + '"'; });
  throw ParameterError(parameter, std::format("there is no column \"{}\"; the table has {}{}", name, names,
                                              table.columns.size() > listed ? " and more" : ""));
}

std::vector<Column> namedColumns(const Table& table, const std::vector<std::string>& names) {
  std::vector<Column> columns;
  for (const std::string& name : names) {
    if (std::ranges::count(names, name) > 1) {
      throw UsageError("columns", std::format("column \"{}\" is chosen twice", name));
    }
    columns.push_back(namedColumn(table, name, "columns"));
  }
  return columns;
}

std::vector<Column> numericColumns(const Table& table) {
  std::vector<Column> columns = table.columns;
  std::erase_if(columns, [](const Column& column) { return column.kind != ColumnKind::number; });
  return columns;
}

Field columnsField(std::string help) {
  return {.id = "columns",
          .label = "Columns",
          .help = std::move(help),
          .kind = FieldKind::column,
          .count = Field::anyCount};
}

std::vector<Column> chosenColumns(const Table& table, const Json& parameters) {
  const auto names = optionalAt<std::vector<std::string>>(parameters, "columns");
  return names ? namedColumns(table, *names) : numericColumns(table);
}

bool isLabelColumn(const Executor& executor, const Table& table, const Column& column) {
  return isLabel(table, column, summarize(executor, column.values));
}

std::vector<Column> measurementColumns(const Executor& executor, const Table& table) {
  const std::vector<Column> columns = withContent(executor, table, Content::measurement);
  return columns.empty() ? withContent(executor, table, Content::otherNumber) : columns;
}

std::vector<Column> columnsByInterest(const Executor& executor, const Table& table) {
  std::vector<Column> columns = withContent(executor, table, Content::measurement);
  // Grades and counts of a few values make a plot of stripes.
  std::ranges::stable_partition(columns, [&](const Column& column) {
    const Summary summary = summarize(executor, column.values);
    return !summary.whole || summary.max - summary.min >= mostCategories;
  });
  for (const Content content : {Content::otherNumber, Content::time, Content::category}) {
    std::ranges::move(withContent(executor, table, content), std::back_inserter(columns));
  }
  return columns;
}

std::pair<std::string, std::string> axesAmong(const std::vector<std::string>& names) {
  const auto endingIn = [&](std::initializer_list<std::string> words) {
    return std::ranges::find_first_of(names, words, {}, lastWord);
  };
  const auto east = endingIn({"longitude", "long", "lon", "lng"});
  const auto north = endingIn({"latitude", "lat"});
  return east != names.end() && north != names.end() ? std::pair(*east, *north)
                                                     : std::pair(names[0], names[1]);
}

Groups shownGroups(const Executor& executor, const Column& column) {
  return findGroups(executor, column,
                    column.holdsClusters ? std::numeric_limits<Index>::max() : mostCategories);
}

std::vector<std::string> namesOf(const std::vector<Column>& columns) {
  std::vector<std::string> names(columns.size());
  std::ranges::transform(columns, names.begin(), &Column::name);
  return names;
}

bool isNamedAsYear(const Column& column) {
  return column.kind == ColumnKind::number && column.values.holdsPlainIntegers() &&
         lastWord(column.name) == "year";
}

Field weightField(std::string help) {
  return {.id = "weight",
          .label = "Weight",
          .help = std::move(help),
          .kind = FieldKind::column,
          .noneLabel = "None"};
}

Column weightColumn(const Table& table, const std::string& name) {
  Column column = namedColumn(table, name, "weight");
  if (column.kind == ColumnKind::number || column.kind == ColumnKind::boolean) return column;
  throw ParameterError("weight", std::format("column \"{}\" has no numbers to weigh by", name));
}

std::optional<Interval> rangeWithoutFarValues(const Executor& executor, const Column& column) {
  if (column.kind == ColumnKind::text || column.kind == ColumnKind::boolean || column.holdsClusters)
    return std::nullopt;
  const Summary summary = summarize(executor, column.values);
  const Interval bulk = bulkRange(executor, column.values);
  if (summary.finite == 0 || (bulk.low <= summary.min && summary.max <= bulk.high)) return std::nullopt;
  if (!summary.whole || column.values.rescale() != Rescale{}) return bulk;
  const double low = std::ceil(bulk.low) - 0.5;
  const double possible = std::floor(bulk.high) + 0.5 - low;
  const double width = std::ceil(possible / static_cast<double>(pleasantBinCount(summary.finite)));
  return Interval{low, low + std::ceil(possible / width) * width};
}

double roundBinWidth(Interval range, Index mostBins) {
  const double least = range.width() / static_cast<double>(mostBins);
  if (!std::isnormal(least)) return 1;
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  constexpr std::array multiples{1.0, 2.0, 5.0};
  const auto* multiple = std::ranges::find_if(multiples, [&](double one) { return one * power >= least; });
  return roundToPrecision((multiple != multiples.end() ? *multiple : 10) * power, power / 2);
}

std::string binExpression(const std::string& subject, double width) {
  if (width == std::floor(width)) return std::format("floor({0} / {1}) * {1}", subject, width);
  // In binary 0.3 / 0.1 is just under 3, and 3 * 0.1 is just over 0.3.
  const int digits = 6 - static_cast<int>(std::floor(std::log10(width)));
  return std::format("round(floor(round({0} / {1}, 12)) * {1}, {2})", subject, width, digits);
}

Column textColumn(const Executor& executor, std::string name, const std::vector<std::string>& texts) {
  Column column =
      encodeText(executor, std::ssize(texts), [&](Index row) { return std::string_view(texts[row]); });
  column.name = std::move(name);
  return column.withValues(toDevice(executor, column.values));
}

}  // namespace warplens::analyses
