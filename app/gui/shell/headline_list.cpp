#include "app/gui/shell/headline_list.hpp"

#include <QGridLayout>

#include "base/clipboard_text.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/table/clipboard.hpp"

namespace warplens::gui {

using widgets::toQt;

namespace {

QString cellOf(const QLabel& label) {
  return toQt(clipboardField(label.text().toStdString(), widgets::guardsFormulas()));
}

}  // namespace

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
    labelAt(row, 0)->setText(toQt(headline.label));
    labelAt(row, 1)->setText(toQt(headline.text));
    labelAt(row, 1)->setObjectName(toQt(headline.label));
  }
}

QString HeadlineList::plainText() const {
  QString text;
  for (int row = 0; row < grid_->count() / 2; ++row) {
    if (!labelAt(row, 0)->text().isEmpty())
      text += cellOf(*labelAt(row, 0)) + '\t' + cellOf(*labelAt(row, 1)) + '\n';
  }
  return text;
}

QLabel* HeadlineList::labelAt(int row, int column) const {
  return qobject_cast<QLabel*>(grid_->itemAtPosition(row, column)->widget());
}

}  // namespace warplens::gui
