#pragma once

#include "app/gui/work/session.hpp"
#include "widgets/chrome/view_panel.hpp"

class QCheckBox;
class QComboBox;

namespace warplens::widgets {
class Legend;
class ScatterPlot;
}  // namespace warplens::widgets

namespace warplens::gui {

struct ScatterAnswer;

/// Two columns against each other, recomputed from every row at each pan and zoom.
class ScatterPanel : public widgets::ViewPanel {
  Q_OBJECT

 public:
  ScatterPanel(Session& session, SourceId source);

  void setClusters(project::ClusterPicture clusters);

 private:
  void changeColumns();
  void refresh();
  void showAnswer(ScatterAnswer answer);

  Table table_;
  std::optional<project::ClusterPicture> clusters_;
  /// The next picture is to bring its own ranges.
  bool fitting_ = true;
  QComboBox* x_;
  QComboBox* y_;
  QCheckBox* colored_;
  widgets::ScatterPlot* plot_;
  widgets::Legend* legend_;
  Channel channel_;
};

}  // namespace warplens::gui
