#pragma once

#include <QTableView>
#include <functional>

namespace warplens::widgets {

/// A small table of results. Cells are made as they come into view.
struct Grid {
  struct Heading {
    QString text;
    bool overNumbers = true;
    /// The column is at least this wide.
    int width = 0;
  };
  struct Cell {
    QString text;
    /// Each is left out if invalid.
    QColor swatch;
    QColor background;
    QString toolTip;
    /// It draws a small picture in the cell.
    std::function<void(QPainter&, const QRect&)> picture;
  };

  std::vector<Heading> headings;
  int rows = 0;
  std::function<Cell(int row, int column)> cell;
};

/// A click on a heading sorts the rows, but the signals still give their places in the grid.
class GridView : public QTableView {
  Q_OBJECT

 public:
  explicit GridView(const QString& name, QWidget* parent = nullptr);

  /// The scroll position stays if the headings and the number of rows do.
  void setGrid(Grid grid);

  /// Every row under the headings, as tab-separated text for a spreadsheet.
  [[nodiscard]] QString asText() const;

 signals:
  /// By a click, Space or Enter.
  void rowChosen(int row);
  void menuRequested(int row, QPoint global);

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  class Model;
  class Delegate;

  Model* model_;
};

}  // namespace warplens::widgets
