#pragma once

#include <QListWidget>

namespace warplens::widgets {

/// Names to tick. A click anywhere on a row toggles it.
class Checklist : public QListWidget {
  Q_OBJECT

 public:
  explicit Checklist(const QStringList& names, QWidget* parent = nullptr);

  [[nodiscard]] QStringList ticked() const;
  void setTicked(const QStringList& names);

  [[nodiscard]] QSize sizeHint() const override;
  [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

 signals:
  void edited();

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void toggle(QListWidgetItem* entry);
};

}  // namespace warplens::widgets
