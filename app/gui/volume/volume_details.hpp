#pragma once

#include "app/gui/details/pages_panel.hpp"
#include "app/gui/volume/volume_display.hpp"

namespace warplens::gui {

/// Beside a volume's histogram: the profile of its foreground, its clusters and the rows of its objects.
class VolumeDetails : public PagesPanel {
  Q_OBJECT

 public:
  VolumeDetails(Session& session, SourceId volume, VolumeDisplay& display);

 private:
  void addPageOf(StepId step);
  void addObjects(SourceId objects);
  void add(StepId step, DetailPage* page);
  void remove(StepId step);
  void followActiveStep();
  void showWarning();

  Session* session_;
  SourceId volume_;
  VolumeDisplay* display_;
  std::map<StepId, DetailPage*> pages_;
};

}  // namespace warplens::gui
