#pragma once

#include <QWidget>

#include "app/gui/jobs/channel.hpp"

class QLabel;
class QListWidget;

namespace warplens::gui {

/// It lists what a batch will be run on. Files and folders are added by its buttons, or dropped on it.
class InputList : public QWidget {
  Q_OBJECT

 public:
  InputList(Jobs& jobs, model::InputSearch search);

  /// It is empty while folders are being searched.
  [[nodiscard]] io::Paths inputs() const;

 signals:
  void changed();

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void add(const QStringList& paths);
  void removeSelected();
  void search();
  void list(std::vector<model::PathFacts> found);

  Jobs* jobs_;
  model::InputSearch search_;
  Channel channel_;
  io::Paths chosen_;
  std::set<std::filesystem::path> removed_;
  std::vector<model::PathFacts> listed_;
  QListWidget* list_;
  QLabel* count_;
};

}  // namespace warplens::gui
