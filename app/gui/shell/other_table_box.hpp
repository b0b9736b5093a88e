#pragma once

#include <QWidget>

#include "app/gui/session/workspace.hpp"

class QComboBox;

namespace warplens::gui {

/// It chooses the second table of a step, among the open ones or from a file.
class OtherTableBox : public QWidget {
  Q_OBJECT

 public:
  OtherTableBox(Workspace& workspace, NodeId step);

  /// Gives the data that the step reads now.
  [[nodiscard]] NodeId other() const;
  void refresh();

 private:
  void choose(int index);

  Workspace* workspace_;
  NodeId step_;
  QComboBox* box_;
  std::vector<NodeId> listed_;
};

}  // namespace warplens::gui
