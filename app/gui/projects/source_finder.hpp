#pragma once

#include "app/gui/session/workspace.hpp"
#include "widgets/chrome/banner.hpp"

namespace warplens::gui {

/// Asks what is to become of a project's sources that do not load, such as those whose files have moved.
class SourceFinder : public QObject {
  Q_OBJECT

 public:
  SourceFinder(Workspace& workspace, widgets::Banner& banner);

  /// Asks where the first of them is now, and looks there for the others too.
  void locate();

 private:
  void tell(NodeId id, const QString& reason, bool hasMoved);
  /// Gives the files of the data that has not loaded.
  [[nodiscard]] std::vector<model::Node> failedFiles() const;
  void sendFromThisComputer();

  Workspace* workspace_;
  widgets::Banner* banner_;
};

}  // namespace warplens::gui
