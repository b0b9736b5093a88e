#pragma once

#include <QWidget>

#include "app/model/node_state.hpp"

class QGridLayout;
class QLabel;

namespace warplens::gui {

/// A result's headline numbers, each beside its label.
class HeadlineList : public QWidget {
 public:
  explicit HeadlineList(QWidget* parent = nullptr);

  void setHeadlines(const std::vector<model::Headline>& headlines);
  /// Gives a line for each, with a tab after its label, so that it can be pasted into a spreadsheet.
  [[nodiscard]] QString plainText() const;

 private:
  void growTo(int rows);
  [[nodiscard]] QLabel* labelAt(int row, int column) const;

  QGridLayout* grid_;
};

}  // namespace warplens::gui
