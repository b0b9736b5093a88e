#pragma once

#include "app/gui/volume/volume_display.hpp"
#include "app/gui/work/session.hpp"

namespace warplens::gui {

/// Ties the table of a volume's objects to its display. The selection and the clusters colour the objects, a
/// click on one selects its row, and the crosshair goes to one that is selected alone.
class ObjectLink : public QObject {
  Q_OBJECT

 public:
  ObjectLink(Session& session, SourceId objects, VolumeDisplay& display);

  /// Whether the objects are the display's overlay. Otherwise this does nothing.
  void setShown(bool shown);

 private:
  /// What the colours go by: the clusters of the active k-means, or else of the first, or else the labels.
  [[nodiscard]] Array colorKey() const;
  void followColumns();
  void paint();
  void selectAt(const Shape& voxel, Qt::KeyboardModifiers modifiers);
  void visitSelection();

  Session* session_;
  SourceId source_;
  LiveTable* table_;
  VolumeDisplay* display_;
  bool shown_ = false;
  /// The id of the last colour key.
  std::uint64_t painted_ = 0;
  /// Of the last selection.
  std::string condition_;
  Channel painting_;
  Channel finding_;
};

}  // namespace warplens::gui
