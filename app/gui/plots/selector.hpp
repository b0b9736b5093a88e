#pragma once

#include "app/gui/session/live_table.hpp"
#include "app/model/conditions.hpp"
#include "widgets/plots/brush.hpp"

namespace warplens::widgets {
class Legend;
}  // namespace warplens::widgets

namespace warplens::gui {

/// Turns what the mouse does in any view of a table into that table's selection.
class Selector : public QObject {
  Q_OBJECT

 public:
  using Tool = widgets::Brush::Tool;

  /// A view's conditions for a region and for a click. Empty if there is nothing there.
  struct Conditions {
    std::function<std::string(const widgets::Region&)> within;
    std::function<std::string(QPointF pixel)> at;
  };

  Selector(LiveTable& table, QObject* parent);

  [[nodiscard]] LiveTable& table() const { return *table_; }

  void setTool(Tool tool);
  /// With Ctrl held, a gesture adds instead.
  void setMode(model::Combine mode) { mode_ = mode; }

  /// Gives the plot a brush. Its region stays until something else changes the selection.
  widgets::Brush* attach(widgets::Plot* plot, const Conditions& conditions);
  /// The keys of its entries are conditions.
  void attach(widgets::Legend* legend);

  void choose(const std::string& condition, Qt::KeyboardModifiers modifiers);

  /// Typing is a gesture too, unless it would only replace the selection. It also ends when something else
  /// changes the selection.
  void beginTyping();
  void type(const std::string& part);
  void endTyping() { typing_ = false; }
  [[nodiscard]] bool isTyping() const { return typing_; }

 signals:
  void toolChanged(warplens::widgets::Brush::Tool tool);
  /// Emitted for a right click in a view, with the condition of what is there, which may be empty.
  void menuRequested(QWidget* view, const std::string& condition, QPoint global);

 private:
  void begin(const widgets::Brush* brush, Qt::KeyboardModifiers modifiers);
  void update(const std::string& part);
  [[nodiscard]] bool isCurrent() const { return table_->condition() == made_; }

  LiveTable* table_;
  Tool tool_ = Tool::pan;
  model::Combine mode_ = model::Combine::replace;

  /// Of the last gesture: whose region it is, the selection before it, and what it made of that.
  const widgets::Brush* owner_ = nullptr;
  std::string base_;
  model::Combine combining_ = model::Combine::replace;
  std::string made_;
  bool retractable_ = false;
  bool typing_ = false;
};

/// A region's corners along one axis.
std::vector<model::Position> positionsOf(const widgets::Region& region, Qt::Orientation axis);

}  // namespace warplens::gui
