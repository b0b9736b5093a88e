#pragma once

#include <QWidget>

#include "app/gui/session/volume_edits.hpp"

class QComboBox;
class QFormLayout;

namespace warplens::gui {

/// It chooses what a step of a volume reads, among the earlier steps or from a file. An input with nothing to
/// choose from has no box.
class SourceBoxes : public QWidget {
  Q_OBJECT

 public:
  SourceBoxes(Workspace& workspace, NodeId step);

  void refresh();

 private:
  struct Row {
    const model::Input* input;
    QComboBox* box;
    /// After these the box may offer a file.
    std::vector<std::optional<NodeId>> listed;
  };

  void fill(Row& row);
  void choose(const Row& row, int index);

  Workspace* workspace_;
  NodeId step_;
  QFormLayout* layout_;
  std::vector<Row> rows_;
};

}  // namespace warplens::gui
