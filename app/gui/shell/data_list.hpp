#pragma once

#include <QTreeWidget>
#include <map>

#include "app/gui/work/session.hpp"

namespace warplens::gui {

/// The open data, each with its steps and its columns.
class DataList : public QTreeWidget {
  Q_OBJECT

 public:
  explicit DataList(Session& session, QWidget* parent = nullptr);

  [[nodiscard]] QSize sizeHint() const override;

 private:
  void addSource(SourceId id);
  void removeSource(SourceId id);
  void addStep(StepId id);
  void nameStep(StepId id);
  void choose(const QTreeWidgetItem* item);

  Session* session_;
  std::map<SourceId, QTreeWidgetItem*> sources_;
  std::map<StepId, QTreeWidgetItem*> steps_;
};

}  // namespace warplens::gui
