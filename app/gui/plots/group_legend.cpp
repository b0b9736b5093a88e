#include "app/gui/plots/group_legend.hpp"

#include "app/gui/support/words.hpp"
#include "app/model/conditions.hpp"
#include "base/format.hpp"
#include "widgets/chrome/colors.hpp"

namespace warplens::gui {

QString groupName(const model::GroupList& groups, std::size_t group) {
  if (group < groups.list.size()) {
    const model::GroupList::Group& one = groups.list[group];
    const bool isCalendar = groups.column.calendarPart != CalendarPart::none;
    const std::string label = isCalendar ? groups.column.nameOfValue(std::stod(one.name)) : one.label;
    if (label.empty() || label == one.name) return shortened(one.name, 24);
    // The marker at a cluster's centre shows only its number.
    return (groups.column.holdsClusters ? widgets::toQt(one.name + ' ') : QString()) + shortened(label, 24);
  }
  if (groups.column.holdsClusters) return QObject::tr("No cluster");
  if (groups.others == 0) return QObject::tr("Missing");
  return groups.missing == 0 ? QObject::tr("Others") : QObject::tr("Others or missing");
}

QColor groupColor(const model::GroupList& groups, std::size_t group) {
  return group < groups.list.size() ? widgets::clusterColor(static_cast<int>(group)) : widgets::noGroupColor;
}

std::vector<widgets::Legend::Entry> groupLegend(const model::GroupList& groups, bool withSizes,
                                                std::optional<Index> drawnOfRest) {
  std::vector<widgets::Legend::Entry> entries{{.text = shortened(groups.column.name, 24)}};
  const auto add = [&](std::size_t group, Index rows, std::optional<Index> drawn = {}) {
    QString count = widgets::toQt(formatCount(rows));
    if (drawn && *drawn < rows)
      count = QObject::tr("%1 of %2 drawn").arg(widgets::toQt(formatCount(*drawn)), count);
    const QString size = withSizes ? QString(" (%1)").arg(count) : QString();
    entries.push_back({.text = groupName(groups, group) + size,
                       .colors = {groupColor(groups, group)},
                       .key = model::groupCondition(groups, group)});
  };
  const std::size_t listed = std::min<std::size_t>(groups.list.size(), widgets::clusterColorCount);
  for (std::size_t group = 0; group < listed; ++group) {
    if (groups.list[group].rows > 0 || groups.column.holdsClusters) add(group, groups.list[group].rows);
  }
  if (const std::size_t unlisted = groups.list.size() - listed; unlisted > 0)
    entries.push_back({.text = QObject::tr("The other %1 repeat these colours").arg(unlisted)});
  if (const Index rest = groups.others + groups.missing; drawnOfRest.value_or(rest) > 0)
    add(groups.list.size(), rest, drawnOfRest);
  return entries;
}

}  // namespace warplens::gui
