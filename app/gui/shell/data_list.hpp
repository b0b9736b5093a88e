#pragma once

#include <QTreeWidget>
#include <map>

#include "app/gui/shell/column_items.hpp"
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
  void markStep(StepId id);
  void choose(const QTreeWidgetItem* item);
  void plotColumn(const QTreeWidgetItem* item);

  Session* session_;
  std::map<SourceId, QTreeWidgetItem*> sources_;
  std::map<SourceId, std::unique_ptr<ColumnItems>> columns_;
  std::map<StepId, QTreeWidgetItem*> steps_;
  bool choosing_ = false;
};

}  // namespace warplens::gui
