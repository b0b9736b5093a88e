#include "app/gui/tabs/data_tab.hpp"

#include <QBoxLayout>
#include <QSplitter>

#include "app/gui/tabs/objects_tab.hpp"
#include "app/gui/tabs/volume_tab.hpp"

namespace warplens::gui {

DataTab* DataTab::create(Workspace& workspace, NodeId source, DataTab* volumeTab, QWidget* parent) {
  if (const auto* owner = qobject_cast<VolumeTab*>(volumeTab))
    return new ObjectsTab(workspace, source, owner->display(), parent);
  if (workspace.kindOf(source) == DataKind::table) return new TableTab(workspace, source, parent);
  return new VolumeTab(workspace, source, parent);
}

DataTab::DataTab(Workspace& workspace, NodeId source, QWidget* parent)
    : QWidget(parent), workspace_(&workspace), source_(source) {
  const auto forOwnSteps = [this](auto signal, auto handle) {
    connect(workspace_, signal, this, [this, handle](NodeId id) {
      if (workspace_->document().dataOf(id) == source_) handle(workspace_->document().at(id));
    });
  };
  forOwnSteps(&Workspace::stepAdded, [this](const model::Node& step) { stepAdded(step); });
  forOwnSteps(&Workspace::stepRemoving, [this](const model::Node& step) { stepRemoving(step); });
  forOwnSteps(&Workspace::resultChanged,
              [this](const model::Node& step) { resultChanged(step, *workspace_->state(step.id).result); });
  // The step's form is made in this turn of the event loop, and its details would double the wait.
  connect(workspace_, &Workspace::activated, this, [this](NodeId id) {
    if (id != source_) return;
    workspace_->jobs().inNextTurn(this, [this] {
      if (const auto step = workspace_->activeStep(source_)) stepActivated(workspace_->document().at(*step));
    });
  });
  connect(workspace_, &Workspace::viewsWanted, this, [this] { workspace_->keepViews(source_, state()); });
  connect(workspace_, &Workspace::viewsRestored, this, [this](NodeId id, const Json& views) {
    try {
      if (id == source_ && views.contains("panels")) restore(views);
    } catch (const Json::exception&) {
      emit workspace_->failed(
          {tr("some views could not be restored, since the project is damaged").toStdString()});
    }
  });
  (new QVBoxLayout(this))->setContentsMargins(0, 6, 0, 6);
}

void DataTab::adopt(widgets::ViewPanel* panel) {
  connect(panel, &widgets::ViewPanel::figureRequested, this, [this, panel] { emit figureRequested(panel); });
}

QList<widgets::ViewPanel*> DataTab::views() const {
  QList<widgets::ViewPanel*> views = findChildren<widgets::ViewPanel*>();
  views.removeIf([this](const QWidget* view) { return !view->isVisibleTo(this); });
  std::ranges::stable_sort(views, {}, [this](const QWidget* view) {
    const QPoint corner = view->mapTo(this, QPoint());
    return std::pair(corner.y(), corner.x());
  });
  return views;
}

widgets::ViewPanel& DataTab::currentView() const {
  const QList<widgets::ViewPanel*> all = views();
  const auto focused =
      std::ranges::find_if(all, [this](const QWidget* view) { return view->isAncestorOf(focusWidget()); });
  return focused != all.end() ? **focused : *all.front();
}

QSplitter* DataTab::addSplitter(Qt::Orientation orientation, QSplitter* outer) {
  auto* splitter = new QSplitter(orientation);
  splitter->setHandleWidth(6);
  if (outer != nullptr) {
    outer->addWidget(splitter);
  } else {
    addContent(splitter, 1);
  }
  return splitter;
}

void DataTab::share(QSplitter& splitter, QList<int> weights) {
  for (int& weight : weights) weight *= 1000;  // Far above any minimum size, so that only the ratios count.
  splitter.setSizes(weights);
}

void DataTab::addContent(QWidget* content, int stretch) {
  qobject_cast<QVBoxLayout*>(layout())->addWidget(content, stretch);
}

}  // namespace warplens::gui
