#include "app/gui/tabs/selection_menu.hpp"

#include <QMenu>

#include "app/gui/plots/table_menus.hpp"
#include "app/gui/session/table_edits.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::gui {

void SelectionActions::addTo(QMenu& menu) const {
  LiveTable* live = workspace->table(table);
  const qsizetype first = menu.actions().size();
  const auto selection = [owner = workspace, data = table] {
    return outputOf(*owner, {data, model::Port::selection});
  };
  addRowActions(menu, *workspace, table, live->applied(), QObject::tr("the Selected Rows"));
  menu.addAction(QObject::tr("Com&pare with the Rest"), live, compare);
  menu.addAction(widgets::icon("table"), QObject::tr("&Open as a Table"), live,
                 [owner = workspace, selection] { openAsTable(*owner, selection()); });
  menu.addAction(widgets::icon("export"), QObject::tr("&Export…"), live,
                 [write = exportRows, selection] { write(selection()); });
  for (QAction* action : menu.actions().mid(first)) action->setEnabled(live->selectedRows().value_or(0) > 0);
  menu.addAction(QObject::tr("&Clear\tEsc"), live, [live] { live->select({}); })
      ->setEnabled(live->selectedRows().has_value());

  const std::vector<std::string> names = namedSelections(*workspace, table);
  if (!names.empty()) menu.addSeparator();
  for (const std::string& name : names) {
    menu.addAction(QObject::tr("Select “%1”").arg(widgets::withoutMnemonics(widgets::toQt(name))), live,
                   [live, name] { live->selectNow(expression::quoteName(name)); });
  }
}

void SelectionActions::addForRightClick(QMenu& menu, const std::string& condition) const {
  LiveTable* live = workspace->table(table);
  const bool hasSelection = live->selectedRows().value_or(0) > 0;
  if (hasSelection) addTo(menu);
  if (condition.empty() || condition == live->applied()) return;
  menu.addSeparator();
  addRowActions(menu, *workspace, table, condition,
                hasSelection ? QObject::tr("the Rows under the Pointer") : QObject::tr("These Rows"));
  if (hasSelection) return;
  menu.addAction(QObject::tr("Com&pare Them with the Rest"), live, [live, condition, show = compare] {
    live->selectNow(condition);
    show();
  });
}

}  // namespace warplens::gui
