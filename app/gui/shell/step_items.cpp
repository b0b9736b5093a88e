#include "app/gui/shell/step_items.hpp"

#include <QMenu>
#include <QTreeWidget>

#include "app/gui/session/volume_edits.hpp"
#include "app/gui/shell/add_step_dialog.hpp"
#include "app/model/chain.hpp"
#include "app/model/lines.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/table/column_delegate.hpp"

namespace warplens::gui {
namespace {

QString titleOfItem(const Workspace& workspace, const model::Node& step) {
  if (workspace.table(workspace.document().dataOf(step.id)) == nullptr)
    return nameOfVoxels(workspace, step.id);
  const std::vector<std::string> names = model::givenColumnNames(step);
  const bool isNamed = !step.descriptor().columnNaming.nameField.empty() && !names.empty();
  return widgets::toQt(isNamed ? names.front() : step.descriptor().title);
}

/// A volume's k-means adds no column, and has no input that could stand in for it.
bool hasSwitch(const Workspace& workspace, const model::Node& step) {
  return canSwitchOff(step) && (workspace.table(workspace.document().dataOf(step.id)) != nullptr ||
                                !step.descriptor().addsColumns());
}

/// The rule and its effect each get a line, so that a long rule does not hide the count.
QStringList linesOf(const model::Node& step, const NodeState& state) {
  if (step.isOff) return {StepItems::tr("switched off")};
  if (state.status == Status::failed) return {widgets::toQt(state.failure.message)};
  if (!state.result || state.result->line.empty()) return {};
  const QString line = widgets::toQt(state.result->line);
  const qsizetype last = line.lastIndexOf("; ");
  QStringList lines =
      last < 0 ? QStringList{line} : QStringList{line.left(last)} + line.mid(last + 2).split(", ");
  if (step.descriptor().startsInPlace && !step.isInPlace) lines << StepItems::tr("not applied to this table");
  return lines;
}

}  // namespace

StepItems::StepItems(Workspace& workspace, NodeId data, QTreeWidgetItem* parent)
    : workspace_(&workspace), data_(data), parent_(parent) {
  connect(workspace_, &Workspace::stepAdded, this, &StepItems::add);
  connect(workspace_, &Workspace::stepRemoving, this, [this](NodeId step) {
    if (items_.contains(step)) delete items_.extract(step).mapped();
  });
  connect(workspace_, &Workspace::statusChanged, this, &StepItems::describe);
  connect(workspace_, &Workspace::parametersChanged, this, [this](NodeId step) {
    describe(step);
    if (items_.contains(step)) arrangeSoon();
  });
  connect(parent->treeWidget(), &QTreeWidget::itemChanged, this, &StepItems::takeTick);
}

std::optional<NodeId> StepItems::stepOf(const QTreeWidgetItem* item) const {
  const auto found = std::ranges::find_if(items_, [item](const auto& entry) { return entry.second == item; });
  return found != items_.end() ? std::optional(found->first) : std::nullopt;
}

void StepItems::add(NodeId step) {
  const model::Document& document = workspace_->document();
  if (document.dataOf(step) != data_ || document.at(step).descriptor().isChart()) return;
  parent_->insertChild(parent_->childCount() - 1, items_[step] = new QTreeWidgetItem);
  describe(step);
  arrangeSoon();
}

void StepItems::arrangeSoon() {
  if (!std::exchange(isArranging_, true)) workspace_->jobs().inNextTurn(this, [this] { arrange(); });
}

void StepItems::arrange() {
  isArranging_ = false;
  QTreeWidgetItem* current = parent_->treeWidget()->currentItem();
  for (int place = 0; const NodeId step : orderedSteps(workspace_->document(), data_)) {
    QTreeWidgetItem* item = itemOf(step);
    if (item == nullptr) continue;
    if (parent_->child(place) != item)
      parent_->insertChild(place, parent_->takeChild(parent_->indexOfChild(item)));
    ++place;
  }
  if (parent_->treeWidget()->currentItem() != current) parent_->treeWidget()->setCurrentItem(current);
}

void StepItems::describe(NodeId step) {
  QTreeWidgetItem* item = itemOf(step);
  if (item == nullptr) return;
  const model::Node& node = workspace_->document().at(step);
  const NodeState& state = workspace_->state(step);
  const bool failed = state.status == Status::failed;
  const QString trouble =
      failed ? widgets::asSentence(widgets::toQt(state.failure.message)) : warningOf(state);
  const QStringList lines = linesOf(node, state);
  constexpr qsizetype longestLine = 200;
  const QString about = titleOfItem(*workspace_, node) + '\n' + lines.value(0).left(longestLine) + '\n' +
                        lines.mid(1).join(", ");
  const QString toolTip = widgets::plainToolTip(trouble.isEmpty() ? about.trimmed() : trouble);

  const QSignalBlocker blocker(parent_->treeWidget());
  const bool switches = hasSwitch(*workspace_, node);
  item->setData(0, Qt::CheckStateRole,
                switches ? QVariant(node.isOff ? Qt::Unchecked : Qt::Checked) : QVariant());
  item->setText(0, titleOfItem(*workspace_, node));
  if (toolTip == item->toolTip(0)) return;  // A drag changes the status at every frame.
  item->setToolTip(0, toolTip);
  const std::string icon = node.descriptor().isInWindow() ? node.descriptor().icon : "table";
  item->setIcon(0, widgets::icon(trouble.isEmpty() ? icon : "warning"));
  item->setData(0, widgets::ColumnDelegate::linesRole, lines);
}

void StepItems::takeTick(const QTreeWidgetItem* item) {
  const std::optional<NodeId> step = stepOf(item);
  if (step && item->data(0, Qt::CheckStateRole).isValid())
    switchStepOff(*workspace_, *step, item->checkState(0) == Qt::Unchecked);
}

void addStepActions(QMenu& menu, Workspace& workspace, NodeId step) {
  const model::Document& document = workspace.document();
  const NodeId data = document.dataOf(step);
  const auto add = [&](const QString& text, const std::function<void()>& act) {
    return menu.addAction(text, &workspace, [&workspace, step, act] {
      if (workspace.document().shows(step)) act();
    });
  };
  add(StepItems::tr("&Edit"), [&workspace, step] { workspace.activate(step); });
  const bool isOff = document.at(step).isOff;
  if (hasSwitch(workspace, document.at(step))) {
    add(isOff ? StepItems::tr("Switch &On") : StepItems::tr("Switch &Off"),
        [&workspace, step, isOff] { switchStepOff(workspace, step, !isOff); });
  }
  if (workspace.table(data) != nullptr || continuesLine(document.at(step).descriptor())) {
    add(StepItems::tr("&Add a Step Before This…"), [&workspace, data, step, window = menu.parentWidget()] {
      askForStep(window, workspace, data, step);
    });
  }
  if (workspace.table(data) != nullptr) {
    for (const bool earlier : {true, false}) {
      add(earlier ? StepItems::tr("Move &Up") : StepItems::tr("Move &Down"), [&workspace, step, earlier] {
        shiftStep(workspace, step, earlier);
      })->setEnabled(orderAfterShift(document, step, earlier).has_value());
    }
  }
  if (canRemove(workspace, step))
    add(StepItems::tr("&Remove"), [&workspace, step] { workspace.removeStep(step); });
}

}  // namespace warplens::gui
