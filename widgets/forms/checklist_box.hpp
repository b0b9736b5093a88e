#pragma once

#include <QWidget>

#include "widgets/forms/checklist.hpp"

class QLabel;
class QLineEdit;

namespace warplens::widgets {

/// It puts a search, All and None above a Checklist, and counts the ticks.
class ChecklistBox : public QWidget {
  Q_OBJECT

 public:
  explicit ChecklistBox(const QString& name, QWidget* parent = nullptr);

  void setNames(const QStringList& names);
  [[nodiscard]] QStringList ticked() const { return list_->ticked(); }
  void setTicked(const QStringList& names);

 signals:
  void edited();

 private:
  /// All and None act on what the search has found.
  void tickFound(Qt::CheckState state);
  void refresh();

  QLineEdit* search_;
  QLabel* count_;
  Checklist* list_;
};

}  // namespace warplens::widgets
