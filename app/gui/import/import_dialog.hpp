#pragma once

#include <QDialog>

#include "app/gui/jobs/channel.hpp"
#include "app/model/document.hpp"

class QLabel;

namespace warplens::gui {

class ColumnPicker;
class ParameterForm;
class PreviewPane;

/// Shows how a file would be read, and lets the user override it. Only the options that bear on the file
/// appear.
class ImportDialog : public QDialog {
  Q_OBJECT

 public:
  /// `reason` is why it is shown, if the user did not ask.
  ImportDialog(Jobs& jobs, const model::Node& source, const Failure& reason, QWidget* parent);

  /// With the suggestions that the user has let stand.
  [[nodiscard]] model::Json options() const;

 private:
  QWidget* makeColumnsPanel();
  void lookAgain();
  void showOptions();
  void showContents();
  void showNeeds();

  std::filesystem::path path_;
  std::shared_ptr<const std::string> cells_;
  model::Json options_;
  std::string firstFocus_;
  std::set<std::string> shown_;
  model::FilePreview preview_;
  Channel channel_;

  QLabel* reason_;
  ParameterForm* form_;
  ColumnPicker* columns_;
  QWidget* columnsPanel_;
  PreviewPane* pane_;
  QLabel* notes_;
  QLabel* needs_;
  QPushButton* open_;
};

}  // namespace warplens::gui
