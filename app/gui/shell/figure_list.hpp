#pragma once

#include <QWidget>

#include "app/project/result.hpp"

class QGridLayout;

namespace warplens::gui {

/// A result's headline numbers, each beside its label.
class FigureList : public QWidget {
 public:
  explicit FigureList(QWidget* parent = nullptr);

  void setFigures(const std::vector<project::Figure>& figures);

 private:
  QGridLayout* grid_;
};

}  // namespace warplens::gui
