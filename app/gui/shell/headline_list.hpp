#pragma once

#include <QWidget>

#include "app/model/node_state.hpp"

class QGridLayout;

namespace warplens::gui {

/// A result's headline numbers, each beside its label.
class HeadlineList : public QWidget {
 public:
  explicit HeadlineList(QWidget* parent = nullptr);

  void setHeadlines(const std::vector<model::Headline>& headlines);

 private:
  void growTo(int rows);

  QGridLayout* grid_;
};

}  // namespace warplens::gui
