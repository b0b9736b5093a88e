#include "app/gui/views/data_tab.hpp"

#include <QBoxLayout>
#include <QSplitter>

#include "app/gui/volume/objects_tab.hpp"
#include "app/gui/volume/volume_tab.hpp"

namespace warplens::gui {

DataTab* DataTab::create(Session& session, SourceId source, DataTab* volumeTab, QWidget* parent) {
  if (const auto* owner = qobject_cast<VolumeTab*>(volumeTab))
    return new ObjectsTab(session, source, owner->display(), parent);
  if (kindOf(session.source(source).data()) == DataKind::table) return new TableTab(session, source, parent);
  return new VolumeTab(session, source, parent);
}

DataTab::DataTab(Session& session, SourceId source, QWidget* parent)
    : QWidget(parent), session_(&session), source_(source) {
  const auto forOwnSteps = [this](auto signal, auto handle) {
    connect(session_, signal, this, [this, handle](StepId id) {
      if (const project::Step& step = session_->document().at(id); step.source == source_) handle(step);
    });
  };
  forOwnSteps(&Session::stepAdded, [this](const project::Step& step) { stepAdded(step); });
  forOwnSteps(&Session::stepRemoving, [this](const project::Step& step) { stepRemoving(step); });
  forOwnSteps(&Session::resultChanged,
              [this](const project::Step& step) { resultChanged(step, *session_->state(step.id).result); });
  connect(session_, &Session::activated, this, [this](SourceId id) {
    if (const auto step = session_->activeStep(id); step && id == source_)
      stepActivated(session_->document().at(*step));
  });
  connect(session_, &Session::viewsWanted, this, [this] { session_->keepViews(source_, state()); });
  connect(session_, &Session::viewsRestored, this, [this](SourceId id, const Json& views) {
    try {
      if (id == source_ && views.contains("panels")) restore(views);
    } catch (const Json::exception&) {
      emit session_->failed({tr("some views could not be restored, since the project is damaged")});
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
