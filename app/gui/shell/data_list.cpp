#include "app/gui/shell/data_list.hpp"

#include "app/project/catalogue.hpp"
#include "compute/core/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

QTreeWidgetItem* addLine(QTreeWidgetItem* parent, const std::string& text, const std::string& toolTip = {}) {
  auto* item = new QTreeWidgetItem(parent, {toQt(text)});
  item->setToolTip(0, widgets::plainToolTip(toQt(toolTip.empty() ? text : toolTip)));
  return item;
}

void addFacts(QTreeWidgetItem* parent, const Table& table) {
  QTreeWidgetItem* columns = addLine(parent, formatCount(std::ssize(table.columns), "column"));
  for (const Column& column : table.columns) {
    addLine(columns, column.name, column.name + "\n" + std::string(column.typeName()));
  }
  constexpr std::size_t fewColumns = 20;
  columns->setExpanded(table.columns.size() <= fewColumns);
}

void addFacts(QTreeWidgetItem* parent, const Volume& volume) {
  QTreeWidgetItem* shape = addLine(parent, formatShape(volume.shape));
  addLine(shape, std::string(nameOf(volume.values.type())));
  if (const Geometry& geometry = volume.geometry;
      geometry.hasUnit() || geometry.spacing != Geometry{}.spacing) {
    addLine(shape, formatSpacing(geometry, 3), "Voxel size: " + formatSpacing(geometry));
  }
  shape->setExpanded(true);
}

}  // namespace

DataList::DataList(Session& session, QWidget* parent) : QTreeWidget(parent), session_(&session) {
  setAccessibleName(tr("Open data"));
  setHeaderHidden(true);
  setIndentation(14);
  setUniformRowHeights(true);
  connect(session_, &Session::sourceOpened, this, &DataList::addSource);
  connect(session_, &Session::sourceClosing, this, &DataList::removeSource);
  connect(session_, &Session::stepAdded, this, &DataList::addStep);
  connect(session_, &Session::parametersChanged, this, &DataList::nameStep);
  connect(session_, &Session::stepActivated, this, [this](StepId id) { setCurrentItem(steps_.at(id)); });
  connect(this, &QTreeWidget::itemClicked, this, &DataList::choose);
  connect(this, &QTreeWidget::itemActivated, this, &DataList::choose);
}

QSize DataList::sizeHint() const {
  return {fontMetrics().averageCharWidth() * 31, 300};
}

void DataList::addSource(SourceId id) {
  const project::Source& source = session_->document().at(id);
  const Dataset& dataset = session_->source(id).data();
  QTreeWidgetItem* item = addLine(invisibleRootItem(), source.name, source.path);
  item->setIcon(0, widgets::icon(nameOf(kindOf(dataset))));
  QFont bold = font();
  bold.setWeight(QFont::DemiBold);
  item->setFont(0, bold);
  std::visit([&](const auto& typed) { addFacts(item, typed); }, dataset);
  item->setExpanded(true);
  sources_[id] = item;
}

void DataList::removeSource(SourceId id) {
  const QTreeWidgetItem* item = sources_.extract(id).mapped();
  std::erase_if(steps_, [&](const auto& entry) { return entry.second->parent() == item; });
  delete item;
}

void DataList::addStep(StepId id) {
  const project::Step& step = session_->document().at(id);
  QTreeWidgetItem* source = sources_.at(step.source);
  auto* item = new QTreeWidgetItem;
  item->setIcon(0, widgets::icon(step.analysis));
  source->insertChild(source->childCount() - 1, item);  // Above the facts, which can be long.
  steps_[id] = item;
  nameStep(id);
}

void DataList::nameStep(StepId id) {
  const project::Step& step = session_->document().at(id);
  const QString title = toQt(project::findAnalysis(step.analysis).title);
  const auto has = [&](const char* field) { return !step.parameters.value(field, Json()).is_null(); };
  QString name = title;
  if (has("column")) name = toQt(project::spell(step.parameters["column"]));
  if (has("k")) name = tr("%1 (k = %2)").arg(title, toQt(project::spell(step.parameters["k"])));
  steps_.at(id)->setText(0, name);
  steps_.at(id)->setToolTip(0, title);
}

// A click on a source, or on one of its facts, brings up the step that was last active there.
void DataList::choose(const QTreeWidgetItem* item) {
  for (; item != nullptr; item = item->parent()) {
    const auto isItem = [item](const auto& entry) { return entry.second == item; };
    if (const auto step = std::ranges::find_if(steps_, isItem); step != steps_.end()) {
      session_->activate(step->first);
      return;
    }
    if (const auto source = std::ranges::find_if(sources_, isItem); source != sources_.end()) {
      if (const auto active = session_->source(source->first).activeStep) session_->activate(*active);
    }
  }
}

}  // namespace warplens::gui
