#include "app/gui/shell/data_list.hpp"

#include <QScopedValueRollback>

#include "app/project/catalogue.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/table/column_delegate.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

QTreeWidgetItem* addLine(QTreeWidgetItem* parent, const std::string& text, const std::string& toolTip = {}) {
  auto* item = new QTreeWidgetItem(parent, {toQt(text)});
  item->setToolTip(0, widgets::plainToolTip(toQt(toolTip.empty() ? text : toolTip)));
  return item;
}

const QTreeWidgetItem* topOf(const QTreeWidgetItem* item) {
  return item->parent() != nullptr ? topOf(item->parent()) : item;
}

template <class Id>
std::optional<Id> keyOf(const std::map<Id, QTreeWidgetItem*>& items, const QTreeWidgetItem* item) {
  const auto found = std::ranges::find_if(items, [item](const auto& entry) { return entry.second == item; });
  return found != items.end() ? std::optional(found->first) : std::nullopt;
}

void showFacts(QTreeWidgetItem* item, const Volume& volume) {
  item->setText(0, toQt(formatShape(volume.shape) + (volume.frame ? ", cropped" : "")));
  item->setToolTip(0, widgets::plainToolTip(item->text(0)));
  qDeleteAll(item->takeChildren());
  addLine(item, std::string(nameOf(volume.values.type())));
  if (const Geometry& geometry = volume.geometry; geometry.hasSize())
    addLine(item, formatSpacing(geometry, 3), "Voxel size: " + formatSpacing(geometry));
  item->setExpanded(true);
}

}  // namespace

DataList::DataList(Session& session, QWidget* parent) : QTreeWidget(parent), session_(&session) {
  setAccessibleName(tr("Open data"));
  setHeaderHidden(true);
  setIndentation(11);
  setRootIsDecorated(false);
  setItemDelegate(new widgets::ColumnDelegate(this));
  setVerticalScrollMode(ScrollPerPixel);
  connect(session_, &Session::sourceOpened, this, &DataList::addSource);
  connect(session_, &Session::sourceClosing, this, &DataList::removeSource);
  connect(session_, &Session::preparedChanged, this, [this](SourceId id) {
    showFacts(sources_.at(id)->child(sources_.at(id)->childCount() - 1), session_->prepared(id));
  });
  connect(session_, &Session::stepAdded, this, &DataList::addStep);
  connect(session_, &Session::parametersChanged, this, &DataList::nameStep);
  connect(session_, &Session::statusChanged, this, &DataList::markStep);
  connect(session_, &Session::stepRemoving, this, [this](StepId id) { delete steps_.extract(id).mapped(); });
  connect(session_, &Session::activated, this, [this](SourceId id) {
    const std::optional<StepId> step = session_->activeStep(id);
    if (choosing_) return;
    // So that the columns of a source that comes up are in view too.
    if (currentItem() == nullptr || topOf(currentItem()) != sources_.at(id))
      scrollToItem(sources_.at(id), PositionAtTop);
    setCurrentItem(step ? steps_.at(*step) : sources_.at(id));
  });
  connect(this, &QTreeWidget::itemActivated, this, &DataList::plotColumn);
  connect(this, &QTreeWidget::itemClicked, this, &DataList::choose);
  connect(this, &QTreeWidget::itemActivated, this, &DataList::choose);
}

QSize DataList::sizeHint() const {
  return {fontMetrics().averageCharWidth() * 32, 300};
}

void DataList::addSource(SourceId id) {
  const project::Source& source = session_->document().at(id);
  const Dataset& dataset = session_->source(id).data();
  QTreeWidgetItem* item = addLine(invisibleRootItem(), source.name, source.path);
  // In the document's order, whichever has loaded first.
  const auto place = static_cast<int>(std::distance(sources_.begin(), sources_.lower_bound(id)));
  insertTopLevelItem(place, takeTopLevelItem(indexOfTopLevelItem(item)));
  item->setIcon(0, widgets::icon(nameOf(kindOf(dataset))));
  QFont bold = font();
  bold.setWeight(QFont::DemiBold);
  item->setFont(0, bold);
  if (const LiveTable* table = session_->table(id)) {
    auto* columns = new QTreeWidgetItem(item);
    columns_[id] = std::make_unique<ColumnItems>(session_->jobs(), *table, columns);
    constexpr int fewColumns = 200;
    columns->setExpanded(columns->childCount() <= fewColumns && !source.measuredBy);
  } else {
    showFacts(new QTreeWidgetItem(item), session_->prepared(id));
  }
  item->setExpanded(true);
  sources_[id] = item;
}

void DataList::removeSource(SourceId id) {
  columns_.erase(id);
  const QTreeWidgetItem* item = sources_.extract(id).mapped();
  std::erase_if(steps_, [&](const auto& entry) { return entry.second->parent() == item; });
  delete item;
}

void DataList::addStep(StepId id) {
  const project::Step& step = session_->document().at(id);
  QTreeWidgetItem* source = sources_.at(step.source);
  auto* item = new QTreeWidgetItem;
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
  if (has("name")) name = toQt(project::spell(step.parameters["name"]));
  if (has("k") && !has("centers"))
    name = tr("%1 (k = %2)").arg(title, toQt(project::spell(step.parameters["k"])));
  steps_.at(id)->setText(0, name);
}

void DataList::markStep(StepId id) {
  const project::Analysis& analysis = project::findAnalysis(session_->document().at(id).analysis);
  const StepState& state = session_->state(id);
  const bool failed = state.status == StepState::Status::failed;
  const bool marked = failed || !state.warning().isEmpty();
  const QString trouble = failed ? widgets::asSentence(state.failure.message) : state.warning();
  const QString toolTip = widgets::plainToolTip(marked ? trouble : toQt(analysis.title));
  QTreeWidgetItem* item = steps_.at(id);
  if (toolTip == item->toolTip(0)) return;  // A drag changes the status at every frame.
  item->setToolTip(0, toolTip);
  item->setIcon(0, widgets::icon(marked ? "warning" : analysis.id));
}

// A click on a source, or on one of its facts, brings it up.
void DataList::choose(const QTreeWidgetItem* item) {
  if (const std::optional<StepId> step = keyOf(steps_, item)) {
    session_->activate(*step);
  } else if (const std::optional<SourceId> source = keyOf(sources_, topOf(item))) {
    // Or the list would jump to the active step, from under a double click.
    const QScopedValueRollback choosing(choosing_, true);
    session_->activate(*source);
  }
}

void DataList::plotColumn(const QTreeWidgetItem* item) {
  const std::optional<SourceId> source = keyOf(sources_, topOf(item));
  if (!source || !item->data(0, widgets::ColumnDelegate::factsRole).isValid()) return;
  const std::string column = item->text(0).toStdString();
  const std::vector<StepId> steps = session_->document().stepsOf(*source);
  const auto existing = std::ranges::find(steps, Json(column), [this](StepId step) {
    return session_->document().at(step).parameters.value("column", Json());
  });
  const QScopedValueRollback choosing(choosing_, true);
  session_->activate(existing != steps.end() ? *existing
                                             : session_->addStep(*source, "histogram", {{"column", column}}));
}

}  // namespace warplens::gui
