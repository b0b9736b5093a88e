#include "app/gui/plots/table_menus.hpp"

#include <QMenu>

#include "app/gui/plots/histograms.hpp"
#include "app/gui/session/table_edits.hpp"
#include "app/gui/session/volume_edits.hpp"
#include "app/gui/support/ask_name.hpp"
#include "app/model/measures.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::gui {
namespace {

/// It adds entries that each add a step to one table, if the step fits that table.
class StepEntries {
 public:
  StepEntries(Workspace& workspace, NodeId data) : workspace_(&workspace), data_(data) {}

  [[nodiscard]] bool fits(const std::string& analysis) const {
    return workspace_->profile(data_).suggestions.contains(analysis);
  }

  /// The table may have closed while the menu, or a dialog, was open.
  void add(QMenu& menu, const QString& text, const std::string& icon,
           const std::function<void(Workspace&, NodeId)>& act) const {
    menu.addAction(icon.empty() ? QIcon() : widgets::icon(icon), text, workspace_,
                   [workspace = workspace_, data = data_, act] {
                     if (workspace->isOpen(data)) act(*workspace, data);
                   });
  }

  void addStep(QMenu& menu, const QString& text, const NewStep& step, bool hasIcon = true) const {
    const model::Descriptor& descriptor = model::findAnalysis(step.analysis);
    if (descriptor.replacesInput && !fits(step.analysis)) return;
    add(menu, text, hasIcon ? descriptor.icon : "",
        [step](Workspace& workspace, NodeId data) { addAndShow(workspace, data, step); });
  }

 private:
  Workspace* workspace_;
  NodeId data_;
};

std::function<bool(const std::string&)> isColumnOf(const Workspace& workspace, NodeId data) {
  return [&workspace, data](const std::string& name) {
    return workspace.isOpen(data) && workspace.table(data)->info().find(name) != nullptr;
  };
}

void addChartEntries(QMenu& menu, const StepEntries& entries, const model::ColumnInfo& column) {
  const std::string key = expression::quoteName(column.name);
  entries.add(menu, QObject::tr("&Histogram"), "histogram",
              [name = column.name](Workspace& workspace, NodeId data) {
                workspace.activate(histogramOfColumn(workspace, data, name));
              });
  if (holdsTimes(column.kind))
    entries.addStep(menu, QObject::tr("&Line Chart over This"), {"line", {{"by", key}}});
  entries.addStep(menu, QObject::tr("&Bar Chart by This"), {"bars", {{"by", key}}});
  if (column.kind == ColumnKind::number && !column.holdsClusters) {
    const std::string mean =
        expression::joinList({model::measureOf(column.name, model::columnMeasures().front())});
    entries.addStep(menu, QObject::tr("Bar Chart of Its &Mean"), {"bars", {{"measure", mean}}});
  }
  entries.addStep(menu, QObject::tr("&Group by This"), {"group", {{"by", key}}});
}

void addNewColumnEntries(QMenu& menu, const StepEntries& entries, const model::ColumnInfo& column) {
  if (holdsTimes(column.kind)) {
    QMenu& parts = *menu.addMenu(widgets::icon("calendar"), QObject::tr("Add a &Part of the Date"));
    for (const model::Derivation& part : model::dateParts()) {
      if (part.suits(column))
        entries.addStep(parts, part.label, {"datepart", {{"column", column.name}, {"part", part.id}}}, false);
    }
  }
  if (column.kind == ColumnKind::number)
    entries.addStep(menu, QObject::tr("Add B&ins"), {"bin", {{"column", column.name}}});
  const Json calculation{{"column", column.name},
                         {"operation", column.kind == ColumnKind::number ? "times" : "minus"}};
  if (column.kind != ColumnKind::text)
    entries.addStep(menu, QObject::tr("&Calculate with This…"), {"calculate", calculation});
}

void addChangeEntries(QMenu& menu, const StepEntries& entries, const model::ColumnInfo& column) {
  const std::string& name = column.name;
  entries.addStep(menu, QObject::tr("&Keep Only…"),
                  {.analysis = "keep", .values = {{"column", name}}, .awaitsChoice = true});
  entries.addStep(menu, QObject::tr("&Exclude…"),
                  {.analysis = "exclude", .values = {{"column", name}}, .awaitsChoice = true});
  entries.addStep(menu, QObject::tr("Exclude Rows Where It Is Missing"),
                  {"exclude", {{"column", name}, {"if-missing", "yes"}}});
  entries.addStep(menu, QObject::tr("&Fill Missing…"), {"fill", {{"column", name}}});
  if (column.kind == ColumnKind::text)
    entries.addStep(menu, QObject::tr("Tid&y Text…"), {"tidy", {{"column", name}}});
  QMenu& types = *menu.addMenu(widgets::icon("convert"), QObject::tr("Change &Type"));
  for (const model::Choice& type : model::findField(model::findAnalysis("convert").fields, "type")->choices) {
    entries.addStep(types, widgets::toQt(type.label), {"convert", {{"column", name}, {"type", type.value}}},
                    false);
  }
  const bool descends = column.kind == ColumnKind::number;
  entries.addStep(
      menu, descends ? QObject::tr("&Sort the Table, Largest First") : QObject::tr("&Sort the Table by This"),
      {"sort", {{"column", name}, {"descending", descends}}});
  entries.add(menu, QObject::tr("&Rename…"), "rename",
              [name, window = menu.parentWidget()](Workspace& workspace, NodeId data) {
                const std::optional<std::string> other =
                    askForName(window, QObject::tr("Rename the column"), name, isColumnOf(workspace, data));
                if (other && workspace.isOpen(data))
                  workspace.addStep(data, "rename", {{"column", name}, {"name", *other}});
              });
  entries.add(menu, QObject::tr("Hi&de"), "hide",
              [name](Workspace& workspace, NodeId data) { hideColumn(workspace, data, name); });
}

}  // namespace

void addColumnActions(QMenu& menu, Workspace& workspace, NodeId data, const model::ColumnInfo& column) {
  const StepEntries entries(workspace, data);
  addChartEntries(menu, entries, column);
  menu.addSeparator();
  addNewColumnEntries(menu, entries, column);
  menu.addSeparator();
  if (entries.fits("keep")) addChangeEntries(menu, entries, column);
}

void addKeepActions(QMenu& menu, Workspace& workspace, NodeId data, const std::string& condition,
                    const QString& rows) {
  const StepEntries entries(workspace, data);
  if (entries.fits("keep")) {
    entries.add(menu, QObject::tr("Keep Only %1").arg(rows), "keep",
                [condition](Workspace& owner, NodeId table) { filterRows(owner, table, condition, false); });
    entries.add(menu, QObject::tr("Exclude %1").arg(rows), "exclude",
                [condition](Workspace& owner, NodeId table) { filterRows(owner, table, condition, true); });
  } else if (workspace.document().measurerOf(data)) {
    for (const bool keeps : {true, false}) {
      entries.add(
          menu,
          (keeps ? QObject::tr("Keep Only the Objects of %1") : QObject::tr("Delete the Objects of %1"))
              .arg(rows),
          keeps ? "keep" : "exclude", [condition, keeps](Workspace& owner, NodeId table) {
            pickObjectsWhere(owner, table, condition, keeps, *owner.table(table));
          });
    }
  }
}

void addRowActions(QMenu& menu, Workspace& workspace, NodeId data, const std::string& condition,
                   const QString& rows) {
  addKeepActions(menu, workspace, data, condition, rows);
  const StepEntries entries(workspace, data);
  entries.add(menu, QObject::tr("Name %1…").arg(rows), "rename",
              [condition, window = menu.parentWidget()](Workspace& owner, NodeId table) {
                const std::optional<std::string> name = askForName(
                    window, QObject::tr("Keep these rows under a name"), "", isColumnOf(owner, table));
                if (name && owner.isOpen(table)) nameRows(owner, table, condition, *name);
              });
}

NodeId histogramOfColumn(Workspace& workspace, NodeId data, const std::string& column) {
  const std::optional<NodeId> existing = findHistogram(workspace.document(), data, column);
  return existing ? *existing : addHistogram(workspace, data, column);
}

}  // namespace warplens::gui
