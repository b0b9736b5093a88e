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
  };

  explicit Legend(QWidget* parent = nullptr);

  void setEntries(std::vector<Entry> entries);

  [[nodiscard]] int heightForWidth(int width) const override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  [[nodiscard]] std::vector<QRect> arrange(int width) const;

  std::vector<Entry> entries_;
};

}  // namespace warplens::widgets
