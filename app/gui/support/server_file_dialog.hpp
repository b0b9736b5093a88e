#pragma once

#include <QDialog>

#include "app/gui/jobs/channel.hpp"
#include "app/gui/support/file_request.hpp"
#include "app/gui/support/recent_files.hpp"

class QComboBox;
class QLineEdit;
class QTreeWidget;

namespace warplens::gui {

class PreviewPane;

/// It browses the files of the server that the engine runs on.
class ServerFileDialog : public QDialog {
  Q_OBJECT

 public:
  /// It ends with this if the user would rather have this computer's files.
  static constexpr int wantsThisComputer = 2;

  ServerFileDialog(Jobs& jobs, FileRequest request, QWidget* parent);

  /// These are absolute.
  [[nodiscard]] const QStringList& chosen() const { return chosen_; }
  void accept() override;

 private:
  QWidget* makePlaces();
  QLayout* makePathBar();
  QLayout* makeFoot();
  void browse(const std::filesystem::path& folder);
  void showEntries();
  void followSelection();
  void preview(const std::filesystem::path& path);
  void changeExtension();
  [[nodiscard]] io::Paths namedPaths() const;
  void take(const std::vector<model::PathFacts>& named);
  [[nodiscard]] bool isMeantAsData(const model::PathFacts& one) const;
  [[nodiscard]] bool mayReplace(const std::filesystem::path& path);

  FileRequest request_;
  QString host_;
  RecentList places_;
  model::FolderListing listing_;
  QStringList chosen_;
  QLineEdit* path_;
  QTreeWidget* entries_;
  PreviewPane* preview_;
  QLineEdit* name_;
  QComboBox* filter_;
  QLabel* note_;
  Channel browsing_;
  Channel previewing_;
  Channel checking_;
};

/// The server takes a relative path from the home folder, so that is what "~" turns into.
std::filesystem::path withoutTilde(const QString& path);

}  // namespace warplens::gui
