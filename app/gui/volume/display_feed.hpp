#pragma once

#include "app/gui/volume/object_link.hpp"

namespace warplens::gui {

/// Keeps a display in step with its volume's steps. The overlay is that of the last step with one to be
/// active.
class DisplayFeed : public QObject {
  Q_OBJECT

 public:
  DisplayFeed(Workspace& workspace, NodeId volume, VolumeDisplay& display);

 private:
  [[nodiscard]] const model::View* viewOf(NodeId step, model::ViewKind kind) const;
  /// Gives the volume's first step that has such a view, but for `other`.
  [[nodiscard]] std::optional<NodeId> firstWith(model::ViewKind kind, std::optional<NodeId> other = {}) const;

  void dragCrop(const Box& box);
  void followActivation(NodeId source);
  void choose(std::optional<NodeId> step);
  void showOverlay();
  void showCrop();
  void showWarning();

  Workspace* workspace_;
  NodeId volume_;
  VolumeDisplay* display_;
  std::optional<NodeId> shown_;
  /// It has a link for each table of the volume's objects.
  std::map<NodeId, std::unique_ptr<ObjectLink>> objects_;
};

}  // namespace warplens::gui
