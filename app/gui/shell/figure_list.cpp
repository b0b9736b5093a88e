#include "app/gui/shell/figure_list.hpp"

#include <QGridLayout>

#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

using widgets::toQt;

FigureList::FigureList(QWidget* parent) : QWidget(parent), grid_(new QGridLayout(this)) {
  setObjectName("figures");
  grid_->setContentsMargins({});
  grid_->setVerticalSpacing(2);
}

// Labels are reused, and spare ones only blanked, so that the list does not jump during a drag.
void FigureList::setFigures(const std::vector<project::Figure>& figures) {
  for (int row = grid_->count() / 2; row < std::ssize(figures); ++row) {
    QLabel* value = widgets::plainLabel();
    value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    value->setTextInteractionFlags(Qt::TextSelectableByMouse);
    grid_->addWidget(widgets::plainLabel({}, "muted"), row, 0);
    grid_->addWidget(value, row, 1);
  }
  for (int row = 0; row < grid_->count() / 2; ++row) {
    const project::Figure figure = row < std::ssize(figures) ? figures[row] : project::Figure{};
    const auto labelAt = [&](int column) {
      return qobject_cast<QLabel*>(grid_->itemAtPosition(row, column)->widget());
    };
    labelAt(0)->setText(toQt(figure.label));
    labelAt(1)->setText(toQt(figure.text));
    labelAt(1)->setObjectName(toQt(figure.label));
  }
}

}  // namespace warplens::gui
