#pragma once

#include <QImage>
#include <QStackedWidget>

#include "compute/core/dataset.hpp"

class QLabel;

namespace warplens::widgets {
class GridView;
}  // namespace warplens::widgets

namespace warplens::gui {

/// A volume's first slice, which is on the host, in greys and in its true proportions. Any thread may call
/// it.
QImage sketchSlice(const Volume& volume);

/// Some rows of a file, a slice of it, or why there is neither.
class PreviewPane : public QStackedWidget {
  Q_OBJECT

 public:
  PreviewPane();

  /// They are on the host.
  void showRows(const Table& rows);
  void showSlice(const QImage& slice);
  void showMessage(const QString& message);

 private:
  class SliceSketch;

  QLabel* message_;
  widgets::GridView* rows_;
  SliceSketch* slice_;
};

}  // namespace warplens::gui
