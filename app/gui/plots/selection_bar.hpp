#pragma once

#include <QWidget>

#include "app/gui/plots/selector.hpp"

class QHBoxLayout;
class QLabel;
class QMenu;

namespace warplens::widgets {
class ExpressionEdit;
}  // namespace warplens::widgets

namespace warplens::gui {

/// Above a table's views: the tools of the mouse, and the selection as a condition that can be edited.
class SelectionBar : public QWidget {
  Q_OBJECT

 public:
  /// Faults are shown over `parent`, below the bar.
  SelectionBar(Selector& selector, QWidget* parent);

  /// Adds a button at the end, and gives its menu.
  QMenu& addMenu(const QString& title);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void addTools(Selector& selector);
  void takeEdit();
  void showCondition();
  void showFault();

  Selector* selector_;
  LiveTable* table_;
  QHBoxLayout* layout_;
  widgets::ExpressionEdit* edit_;
  QLabel* fault_;
  /// Errors wait for a pause in typing, so that half a word is not reported as one.
  QTimer typingPause_;
  /// The next edit types over the whole condition.
  bool allMarked_ = false;
};

}  // namespace warplens::gui
