#include "app/gui/views/data_tab.hpp"

#include <QBoxLayout>
#include <QSplitter>

#include "app/gui/views/table_tab.hpp"
#include "app/gui/views/volume_tab.hpp"
#include "widgets/chrome/view_panel.hpp"

namespace warplens::gui {

DataTab* DataTab::create(Session& session, SourceId source) {
  if (kindOf(session.source(source).data()) == DataKind::table) return new TableTab(session, source);
  return new VolumeTab(session, source);
}

DataTab::DataTab(Session& session, SourceId source) : session_(&session), source_(source) {
  const auto forOwnSteps = [this](auto signal, auto handle) {
    connect(session_, signal, this, [this, handle](StepId id) {
      if (const project::Step& step = session_->document().at(id); step.source == source_) handle(step);
    });
  };
  forOwnSteps(&Session::stepAdded, [this](const project::Step& step) { stepAdded(step); });
  forOwnSteps(&Session::stepActivated, [this](const project::Step& step) { stepChanged(step); });
  forOwnSteps(&Session::statusChanged, [this](const project::Step& step) { stepChanged(step); });
  forOwnSteps(&Session::resultChanged,
              [this](const project::Step& step) { resultChanged(step, *session_->state(step.id).result); });
}

void DataTab::adopt(widgets::ViewPanel* panel) {
  views_.push_back(panel);
  connect(panel, &widgets::ViewPanel::pictureRequested, this,
          [this, panel] { emit pictureRequested(panel->picture(), panel->accessibleName()); });
}

widgets::ViewPanel& DataTab::currentView() const {
  const auto focused =
      std::ranges::find_if(views_, [this](const QWidget* view) { return view->isAncestorOf(focusWidget()); });
  return focused != views_.end() ? **focused : *views_.front();
}

QSplitter* DataTab::split(Qt::Orientation orientation, const QList<QWidget*>& parts,
                          const QList<int>& weights) {
  auto* splitter = new QSplitter(orientation);
  splitter->setHandleWidth(6);
  for (QWidget* part : parts) splitter->addWidget(part);
  QList<int> sizes = weights;
  for (int& size : sizes) size *= 1000;  // Far above any minimum size, so that only the ratios count.
  splitter->setSizes(sizes);
  return splitter;
}

void DataTab::setContent(QWidget* content) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 6, 0, 6);
  layout->addWidget(content);
}

}  // namespace warplens::gui
