#include "app/gui/shell/headline_list.hpp"

#include <QGridLayout>

#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

using widgets::toQt;

HeadlineList::HeadlineList(QWidget* parent) : QWidget(parent), grid_(new QGridLayout(this)) {
  setObjectName("headlines");
  grid_->setContentsMargins({});
  grid_->setVerticalSpacing(2);
}

void HeadlineList::growTo(int rows) {
  if (rows <= grid_->count() / 2) return;
  // Each label that is added to a visible list would lay out the whole window again.
  hide();
  for (int row = grid_->count() / 2; row < rows; ++row) {
    QLabel* value = widgets::plainLabel();
    value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    value->setTextInteractionFlags(Qt::TextSelectableByMouse);
    grid_->addWidget(widgets::plainLabel({}, "muted"), row, 0);
    grid_->addWidget(value, row, 1);
  }
  show();
}

// Labels are reused, and spare ones only blanked, so that the list does not jump during a drag.
void HeadlineList::setHeadlines(const std::vector<model::Headline>& headlines) {
  growTo(static_cast<int>(headlines.size()));
  for (int row = 0; row < grid_->count() / 2; ++row) {
    const model::Headline headline = row < std::ssize(headlines) ? headlines[row] : model::Headline{};
    const auto labelAt = [&](int column) {
      return qobject_cast<QLabel*>(grid_->itemAtPosition(row, column)->widget());
    };
    labelAt(0)->setText(toQt(headline.label));
    labelAt(1)->setText(toQt(headline.text));
    labelAt(1)->setObjectName(toQt(headline.label));
  }
}

}  // namespace warplens::gui
