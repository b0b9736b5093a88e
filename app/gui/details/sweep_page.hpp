#pragma once

#include <QPolygonF>

#include "app/gui/details/detail_page.hpp"

class QSpinBox;

namespace warplens::widgets {
class CurvePlot;
}  // namespace warplens::widgets

namespace warplens::gui {

/// Inertia and silhouette for each k, with the other settings of a k-means step. A click picks that step's k.
class SweepPage : public DetailPage {
  Q_OBJECT

 public:
  explicit SweepPage(const PageContext& context);

 protected:
  void refresh() override;
  void hideEvent(QHideEvent* event) override;

 private:
  /// One k at a time, so that the curves grow and a picked k need not wait for them.
  void runNext();
  void pick(int k);
  void showCurves();
  void showNote(bool finished);

  Workspace* workspace_;
  NodeId clustering_;
  const model::View* view_;
  /// The curves are of this sweep, on the inputs with this key.
  model::Node sweep_;
  model::Key inputKey_ = 0;
  QPolygonF inertias_;
  QPolygonF silhouettes_;
  /// The silhouettes come from a sample of this many rows, or from all rows if it is 0.
  Index sampledRows_ = 0;
  /// A k of this sweep has been asked for.
  bool running_ = false;

  QSpinBox* lastK_;
  widgets::CurvePlot* inertia_;
  widgets::CurvePlot* silhouette_;
  Channel channel_;
};

}  // namespace warplens::gui
