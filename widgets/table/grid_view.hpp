#pragma once

#include <QTableView>
#include <functional>

namespace warplens::widgets {

/// A small table of results. Cells are made as they come into view.
struct Grid {
  struct Heading {
    QString text;
    bool overNumbers = true;
  };
  struct Cell {
    QString text;
    /// Each is left out if invalid.
    QColor swatch;
    QColor background;
    QString toolTip;
  };

  std::vector<Heading> headings;
  int rows = 0;
  std::function<Cell(int row, int column)> cell;
};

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
  void rowChosen(const QModelIndex& index);

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  class Model;

  Model* model_;
};

}  // namespace warplens::widgets
