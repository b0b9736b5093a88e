#pragma once

#include <QWidget>

#include "app/gui/session/outputs.hpp"
#include "app/gui/support/restorable.hpp"
#include "widgets/chrome/view_panel.hpp"

class QSplitter;

namespace warplens::gui {

/// The views of one source. It hears of that source's steps only.
class DataTab : public QWidget, public Restorable {
  Q_OBJECT

 public:
  /// The tab for the source's kind of data. A table of objects is given the tab of its volume.
  static DataTab* create(Workspace& workspace, NodeId source, DataTab* volumeTab, QWidget* parent);

  [[nodiscard]] NodeId source() const { return source_; }

  /// Those that are up, from the top left.
  [[nodiscard]] QList<widgets::ViewPanel*> views() const;
  /// The view with the focus, or else the first.
  [[nodiscard]] widgets::ViewPanel& currentView() const;

 signals:
  void figureRequested(warplens::widgets::ViewPanel* view);
  void exportRequested(const warplens::gui::Output& output);

 protected:
  DataTab(Workspace& workspace, NodeId source, QWidget* parent);

  [[nodiscard]] Workspace& workspace() const { return *workspace_; }

  virtual void stepAdded(const model::Node& step) = 0;
  virtual void stepActivated(const model::Node& /*step*/) {}
  virtual void stepRemoving(const model::Node& /*step*/) {}
  virtual void resultChanged(const model::Node& /*step*/, const model::ResultInfo& /*result*/) {}

  /// Makes one of the tab's views, which is then to be placed in a splitter.
  template <class Panel, class... Arguments>
  Panel* makeView(Arguments&&... arguments) {
    auto* panel = new Panel(*workspace_, std::forward<Arguments>(arguments)...);
    adopt(panel);
    return panel;
  }

  /// An empty one, in `outer` or else below the content. Fill it afterward: Qt styles a widget anew each
  /// time that an ancestor gets a parent.
  QSplitter* addSplitter(Qt::Orientation orientation, QSplitter* outer = nullptr);
  /// `weights` are the parts' shares of the room.
  static void share(QSplitter& splitter, QList<int> weights);
  /// Below what was added before.
  void addContent(QWidget* content, int stretch);

 private:
  void adopt(widgets::ViewPanel* panel);

  Workspace* workspace_;
  NodeId source_;
};

}  // namespace warplens::gui
