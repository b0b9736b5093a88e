#pragma once

#include "app/gui/volume/object_link.hpp"

namespace warplens::gui {

/// Keeps a display in step with its volume's steps. The overlay is that of the last step with one to be
/// active.
class DisplayFeed : public QObject {
  Q_OBJECT

 public:
  DisplayFeed(Session& session, SourceId volume, VolumeDisplay& display);

 private:
  [[nodiscard]] bool isOwn(StepId step) const { return session_->document().at(step).source == volume_; }
  void followActivation(SourceId source);
  void choose(std::optional<StepId> step);
  void showOverlay();
  void showCrop();
  void showWarning();

  Session* session_;
  SourceId volume_;
  VolumeDisplay* display_;
  std::optional<StepId> shown_;
  /// Null until objects have been measured.
  std::unique_ptr<ObjectLink> objects_;
};

}  // namespace warplens::gui
