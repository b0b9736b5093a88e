#include "app/analyses/support/describe.hpp"

#include <bit>

#include "app/analyses/support/columns.hpp"
#include "base/format.hpp"

namespace warplens::analyses {

using model::Json;
using model::TextGrid;

model::ColumnInfo describeColumn(const Column& column) {
  return {.name = column.name,
          .kind = column.kind,
          .type = column.values.type(),
          .slope = column.values.rescale().slope,
          .holdsPlainIntegers = column.values.holdsPlainIntegers(),
          .holdsClusters = column.holdsClusters,
          .timeZone = column.timeZone,
          .categories = {.count = column.dictionary ? std::ssize(*column.dictionary) : 0},
          .calendarPart = column.calendarPart == CalendarPart::none && isNamedAsYear(column)
                              ? CalendarPart::year
                              : column.calendarPart,
          .clusterNames = column.clusterNames ? *column.clusterNames : std::vector<std::string>(),
          .label = column.label,
          .unit = column.unit};
}

model::Categories categoriesOf(const Column& column, std::optional<Interval> visible) {
  if (!column.dictionary || column.dictionary->empty()) return {};
  const Dictionary& names = *column.dictionary;
  const Index last = std::ssize(names) - 1;
  constexpr Index mostNamed = 2048;
  Index from = 0;
  Index to = last;
  if (visible && last >= mostNamed && std::isfinite(visible->width())) {
    // The margins keep the labels there while the plot is panned.
    const auto code = [&](double place) {
      return std::llround(std::clamp(place, 0.0, static_cast<double>(last)));
    };
    from = code(visible->low - visible->width() / 4 - 1);
    to = std::max<Index>(from, code(visible->high + visible->width() / 4 + 1));
  }
  const auto stride =
      static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(divideUp(to - from + 1, mostNamed))));
  model::Categories categories{last + 1, stride, {{last, std::string(names[last])}}};
  categories.names[0] = names[0];
  for (Index code = from / stride * stride; code <= to; code += stride) categories.names[code] = names[code];
  return categories;
}

model::GroupList describeGroups(const Groups& groups) {
  model::GroupList described{
      .column = describeColumn(groups.column), .others = groups.others, .missing = groups.missing};
  for (const Group& group : groups.list) described.list.push_back({group.name, group.rows, group.label});
  return described;
}

Json cellAsJson(const Column& column, Index row) {
  const ArrayView values = column.values.view();
  if (values.isMissing(row)) return nullptr;
  if (column.kind == ColumnKind::boolean) return values.value(row) != 0;
  if (column.kind != ColumnKind::number) return formatCell(column, row);
  if (isFloat(values.type)) return values.value(row);
  return values.type == ScalarType::uint64 ? Json(values.stored<std::uint64_t>(row))
                                           : Json(values.stored<Index>(row));
}

TextGrid readableGrid(const Table& table) {
  TextGrid grid(table.rows() + 1);
  for (const Column& column : table.columns) {
    grid.front().push_back(column.name);
    const ArrayView values = column.values.view();
    for (Index row = 0; row < table.rows(); ++row) {
      const bool rounds = isFloat(values.type) && !values.isMissing(row);
      grid[row + 1].push_back(rounds ? formatNumber(values.value(row), 10) : formatCell(column, row));
    }
  }
  return grid;
}

}  // namespace warplens::analyses
