#include "app/model/measures.hpp"

#include <array>
#include <format>

#include "base/words.hpp"

namespace warplens::model {
namespace {

bool isDated(const ColumnInfo& column) {
  return holdsTimes(column.kind);
}
bool isTimed(const ColumnInfo& column) {
  return column.kind == ColumnKind::timestamp;
}
bool isOrderedScale(const ColumnInfo& column) {
  return column.kind != ColumnKind::text;
}
bool isSummable(const ColumnInfo& column) {
  return isOrderedScale(column) && !isDated(column);
}
bool isAnything(const ColumnInfo& /*column*/) {
  return true;
}

}  // namespace

std::string Derivation::of(const std::string& column) const {
  return opening + expression::quoteName(column) + closing;
}

std::span<const Derivation> dateParts() {
  static constexpr auto parts = std::to_array<Derivation>({
      {"year", "Year", "year(", ")", isDated},
      {"quarter", "Quarter", "truncate(", R"(, "quarter"))", isDated},
      {"month", "Month", "truncate(", R"(, "month"))", isDated},
      {"week", "Week", "truncate(", R"(, "week"))", isDated},
      {"day", "Day", "truncate(", R"(, "day"))", isDated},
      {"hour", "Hour", "truncate(", R"(, "hour"))", isTimed},
      {"quarter of year", "Quarter of year", "quarter(", ")", isDated},
      {"month of year", "Month of year", "month(", ")", isDated},
      {"week of year", "Week of year", "week(", ")", isDated},
      {"day of month", "Day of month", "day(", ")", isDated},
      {"weekday", "Weekday", "weekday(", ")", isDated},
      {"hour of day", "Hour of day", "hour(", ")", isTimed},
  });
  return parts;
}

std::span<const Derivation> columnMeasures() {
  static constexpr auto measures = std::to_array<Derivation>({
      {"mean", "Mean", "mean(", ")", isOrderedScale},
      {"total", "Sum", "sum(", ")", isSummable},
      {"median", "Median", "median(", ")", isOrderedScale},
      {"least", "Minimum", "min(", ")", isAnything},
      {"greatest", "Maximum", "max(", ")", isAnything},
      {"deviation of", "Deviation", "sd(", ")", isSummable},
      {"distinct", "Count distinct", "distinct(", ")", isAnything},
      {"rows with", "Count values", "count(", ")", isAnything},
      {"first", "First", "first(", ")", isAnything},
      {"last", "Last", "last(", ")", isAnything},
      {"10th percentile of", "10th percentile", "quantile(", ", 0.1)", isOrderedScale},
      {"25th percentile of", "25th percentile", "quantile(", ", 0.25)", isOrderedScale},
      {"75th percentile of", "75th percentile", "quantile(", ", 0.75)", isOrderedScale},
      {"90th percentile of", "90th percentile", "quantile(", ", 0.9)", isOrderedScale},
      {"99th percentile of", "99th percentile", "quantile(", ", 0.99)", isOrderedScale},
  });
  return measures;
}

expression::Item keyOf(const std::string& column, const Derivation* part) {
  if (part == nullptr) return {expression::quoteName(column)};
  const bool wouldStutter = inLowerCase(column) == part->id;
  return {part->of(column), std::format("{} {}", wouldStutter ? "calendar" : column, part->id)};
}

expression::Item measureOf(const std::string& column, const Derivation& measure) {
  const bool wouldStutter =
      measure.id == std::string_view("total") && inLowerCase(column).starts_with("total");
  return {measure.of(column), std::format("{} {}", wouldStutter ? "sum of" : measure.id, column)};
}

expression::Item countOfRows() {
  return {"count()", "rows"};
}

std::optional<Derived> recognise(const std::string& text, std::span<const Derivation> derivations) {
  const std::set<std::string> names = expression::namesIn(text);
  if (names.size() != 1) return std::nullopt;
  const std::string& column = *names.begin();
  const std::string usual = expression::renamed(text, {{column, column}});
  if (usual == expression::quoteName(column)) return Derived{column};
  for (const Derivation& derivation : derivations) {
    if (usual == derivation.of(column)) return Derived{column, &derivation};
  }
  return std::nullopt;
}

}  // namespace warplens::model
