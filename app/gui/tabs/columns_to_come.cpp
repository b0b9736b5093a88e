#include "app/gui/tabs/columns_to_come.hpp"

#include "base/format.hpp"

namespace warplens::gui {

ColumnsToCome::ColumnsToCome(const Session& session, NodeId table, QWidget* parent) : QLabel(parent) {
  setContentsMargins(8, 0, 8, 0);
  connect(&session, &Session::stateChanged, this, [this, &session, table](NodeId id) {
    if (id == table) follow(session.state(table));
  });
  follow(session.state(table));
}

void ColumnsToCome::follow(const NodeState& state) {
  const Index count = state.result ? state.result->columnsToCome : 0;
  const QString columns = QString::fromStdString(formatCount(count, "more column"));
  setText(state.isOnTrack() ? tr("Every row is shown. Still reading %1…").arg(columns)
                            : tr("This is not the whole table: %1 could not be read.").arg(columns));
  setHidden(count == 0);
}

}  // namespace warplens::gui
