#pragma once

#include <QListWidget>

namespace warplens::widgets {

/// Names to tick. A click anywhere on a row toggles it.
class Checklist : public QListWidget {
  Q_OBJECT

 public:
  explicit Checklist(QWidget* parent = nullptr);

  /// None is ticked afterward.
  void setNames(const QStringList& names);

  [[nodiscard]] QStringList ticked() const;
  void setTicked(const QStringList& names);

  [[nodiscard]] QSize sizeHint() const override;
  [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

 signals:
  void edited();

 protected:
  void showEvent(QShowEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void showFirstTicked();
  void toggle(QListWidgetItem* entry);
};

}  // namespace warplens::widgets
