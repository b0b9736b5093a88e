#pragma once

#include "app/gui/session/workspace.hpp"
#include "app/gui/volume/volume_display.hpp"

namespace warplens::gui {

/// Ties the table of a volume's objects to its display. The selection and the clusters colour the objects, a
/// click on one selects its row, and the crosshair goes to one that is selected alone.
class ObjectLink : public QObject {
  Q_OBJECT

 public:
  ObjectLink(Workspace& workspace, NodeId objects, VolumeDisplay& display);

  /// Whether the objects are the display's overlay. Otherwise this does nothing.
  void setShown(bool shown);

 private:
  /// Gives the step whose clusters colour the objects: the active one if it has any, and else the first that
  /// has.
  [[nodiscard]] std::optional<NodeId> clustering() const;
  [[nodiscard]] const model::ColumnInfo& colorColumn() const;
  void followColumns();
  void paint();
  void paintByValue(const model::ColumnInfo& column);
  void paintWithRange(const model::ColumnInfo& column, Interval extent);
  void selectAt(const Shape& voxel, Qt::KeyboardModifiers modifiers);
  void visitSelection();

  Workspace* workspace_;
  NodeId source_;
  LiveTable* table_;
  VolumeDisplay* display_;
  bool shown_ = false;
  /// It is the key of the column that the colours last went by.
  model::Key painted_ = 0;
  /// Of the last selection.
  std::string condition_;

  Channel finding_;
  Channel ranging_;
};

}  // namespace warplens::gui
