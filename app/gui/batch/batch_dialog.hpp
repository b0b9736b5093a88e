#pragma once

#include <QDialog>

#include "app/gui/batch/batch_run.hpp"
#include "app/gui/session/workspace.hpp"

class QCheckBox;
class QFormLayout;
class QLabel;
class QPushButton;
class QRadioButton;

namespace warplens::gui {

class InputList;

/// It asks which files some data's steps are to be applied to, and how.
class BatchDialog : public QDialog {
  Q_OBJECT

 public:
  /// Throws Error if the server does not answer.
  BatchDialog(Workspace& workspace, NodeId id, QWidget* parent);

  [[nodiscard]] BatchOrder order() const;

 private:
  void addThresholds(QFormLayout& form);
  void addFolder(QFormLayout& form);
  /// Gives nothing while a threshold that is left to be suggested is not known.
  [[nodiscard]] std::optional<model::Document> withPresentThresholds() const;
  void nameResultsFolder();
  void refresh();

  Workspace* workspace_;
  model::Node source_;
  InputList* inputs_;
  /// These are null where the steps leave no such choice.
  QRadioButton* fixed_ = nullptr;
  QLabel* thresholds_ = nullptr;
  QCheckBox* poolsRows_ = nullptr;
  QLabel* folder_;
  QPushButton* start_ = nullptr;
  /// The user has chosen to have the results' folder in this one.
  std::filesystem::path chosenPlace_;
  /// It is empty while the server is being asked.
  std::filesystem::path resultsFolder_;
  /// That folder is to be in this one.
  std::optional<std::filesystem::path> place_;
};

}  // namespace warplens::gui
