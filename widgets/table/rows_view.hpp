#pragma once

#include <QWidget>

#include "widgets/table/chosen_rows.hpp"
#include "widgets/table/page_model.hpp"

class QScrollBar;
class QTableView;

namespace warplens::widgets {

/// Scrolls through any number of rows by asking for a page at a time.
class RowsView : public QWidget {
  Q_OBJECT

 public:
  explicit RowsView(QWidget* parent = nullptr);

  /// The rows that should be on the screen now.
  [[nodiscard]] Index firstWanted() const { return first_; }
  [[nodiscard]] int countWanted() const;

  void setPage(Page page);
  [[nodiscard]] const Page& page() const { return model_->page(); }

  void scrollTo(Index first);
  /// Scrolls to the row, unless it is in sight.
  void reveal(Index row);
  void clearChosen();

  /// They stay chosen while the view scrolls.
  [[nodiscard]] const ChosenRows& chosen() const { return chosen_; }

  bool eventFilter(QObject* watched, QEvent* event) override;

 signals:
  void pageWanted();
  void sortRequested(int column);
  /// The row is that of the page, and is -1 for a heading.
  void menuRequested(int column, int row, QPoint global);
  /// By a double click or Enter; the row's place in the table as it was read.
  void rowActivated(warplens::Index place);
  /// Emitted when the user has changed which rows are chosen.
  void rowsChosen();

 private:
  [[nodiscard]] Index lastFirst() const;
  [[nodiscard]] Index rowsPerNotch() const;
  void pick(Index row, Qt::KeyboardModifiers modifiers);
  void pickAll();
  void showChosen();
  /// Gives whether it has taken the key.
  bool followKey(const QKeyEvent& key);
  void followMouse(const QMouseEvent& mouse);
  void updateScrollBar();

  PageModel* model_;
  QTableView* table_;
  QScrollBar* scrollBar_;
  ChosenRows chosen_;
  Index first_ = 0;
  int wheelRemainder_ = 0;
};

}  // namespace warplens::widgets
