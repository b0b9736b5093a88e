#pragma once

#include <QPointer>
#include <QScrollArea>
#include <optional>

class QRubberBand;
class QSplitter;

namespace warplens::widgets {

class ViewPanel;

/// Views in columns. Each gets a grip to drag it by, menu entries that move it, and a button to close it.
class ViewGrid : public QScrollArea {
  Q_OBJECT

 public:
  explicit ViewGrid(QWidget* parent = nullptr);

  /// Where there is most room. `weight` is the relative width of a column that it starts.
  void add(ViewPanel* panel, int weight);
  /// Scrolls to it, if it is not all in sight.
  void reveal(ViewPanel* panel);
  /// Deletes the panel later, since its own button may have led here.
  void remove(ViewPanel* panel);

  /// Column by column, from the top.
  [[nodiscard]] QList<ViewPanel*> panels() const;
  [[nodiscard]] QList<QList<ViewPanel*>> columns() const;
  /// Moves some of its panels into those columns, after any others.
  void arrange(const QList<QList<ViewPanel*>>& columns);

 signals:
  void closeRequested(warplens::widgets::ViewPanel* panel);

 private:
  struct Place {
    ViewPanel* neighbour;
    Qt::Edge edge;
  };

  [[nodiscard]] QSplitter* column(int index) const;
  QSplitter* insertColumn(int index);
  void addHandles(ViewPanel* panel);
  [[nodiscard]] std::optional<Place> placeAt(QPoint global, const ViewPanel* moved) const;
  void showPlace(const std::optional<Place>& place);
  void moveTo(ViewPanel* panel, const Place& place);
  void shift(ViewPanel* panel, Qt::Edge toward);
  /// Gives it all the room, until the views are tidied.
  void enlarge(ViewPanel* panel);
  /// Drops empty columns, and shares out the room again.
  void tidy();

  QSplitter* columns_;
  QRubberBand* target_;
  QPointer<QWidget> enlarged_;
};

}  // namespace warplens::widgets
