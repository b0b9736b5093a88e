#pragma once

#include <QImage>
#include <QStackedWidget>

#include "app/model/queries/data_queries.hpp"

class QLabel;

namespace warplens::widgets {
class GridView;
}  // namespace warplens::widgets

namespace warplens::gui {

/// Some rows of a file, a slice of it, or why there is neither.
class PreviewPane : public QStackedWidget {
  Q_OBJECT

 public:
  PreviewPane();

  /// Shows those of its columns that pass the test.
  void showRows(const model::RowPage& rows, const std::function<bool(const std::string&)>& isShown);
  void showSlice(const model::GreyImage& slice);
  void showMessage(const QString& message);

 private:
  class SliceSketch;

  QLabel* message_;
  widgets::GridView* rows_;
  SliceSketch* slice_;
};

}  // namespace warplens::gui
