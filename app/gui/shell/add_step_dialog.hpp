#pragma once

#include <QDialog>

#include "app/gui/session/table_edits.hpp"

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace warplens::gui {

/// It lists the analyses that fit some data by their purpose, and finds them by other tools' words too.
class AddStepDialog : public QDialog {
  Q_OBJECT

 public:
  AddStepDialog(const model::Profile& profile, DataKind kind, QWidget* parent);

  /// It is empty if none is.
  [[nodiscard]] std::string chosen() const;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void search();

  QLineEdit* search_;
  QLabel* noneFound_;
  QTreeWidget* list_;
};

/// Asks which step to add, and for the other table if it needs one, and adds it.
void askForStep(QWidget* parent, Workspace& workspace, NodeId data, std::optional<NodeId> before = {});

/// Adds a step of that analysis, once the user has chosen any other table that it needs.
void addStepAsking(QWidget* parent, Workspace& workspace, NodeId data, NewStep step);

}  // namespace warplens::gui
