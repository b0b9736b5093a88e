#pragma once

#include <QWidget>
#include <vector>

namespace warplens::widgets {

/// What the colours of a view mean, in lines that wrap.
class Legend : public QWidget {
  Q_OBJECT

 public:
  struct Entry {
    QString text;
    /// None for a plain remark, one for a swatch, several for a ramp.
    std::vector<QColor> colors;
    /// Stands before the ramp.
    QString lowText;
    /// If set, the entry can be clicked.
    std::string key;
  };

  explicit Legend(QWidget* parent = nullptr);

  void setEntries(std::vector<Entry> entries);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  /// Where each entry is, at that width.
  [[nodiscard]] std::vector<QRect> arrange(int width) const;
  [[nodiscard]] std::string keyAt(QPoint pixel) const;

 signals:
  void chosen(const std::string& key, Qt::KeyboardModifiers modifiers);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] int heightOfLines() const;

  std::vector<Entry> entries_;
};

}  // namespace warplens::widgets
