#include "app/gui/details/pages_panel.hpp"

#include <QStackedWidget>
#include <QTabBar>

namespace warplens::gui {

PagesPanel::PagesPanel()
    : ViewPanel(tr("Details")), tabs_(new QTabBar), headers_(new QStackedWidget), pages_(new QStackedWidget) {
  tabs_->setAccessibleName(tr("Details"));
  tabs_->setDrawBase(false);
  tabs_->setExpanding(false);
  headers_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  addControl(tabs_);
  addControl(headers_, 1);
  addToPicture(pages_, 1);
  connect(tabs_, &QTabBar::currentChanged, this, &PagesPanel::followTabs);
}

DetailPage* PagesPanel::page(int index) const {
  return qobject_cast<DetailPage*>(pages_->widget(index));
}

int PagesPanel::pageCount() const {
  return tabs_->count();
}

int PagesPanel::currentIndex() const {
  return tabs_->currentIndex();
}

void PagesPanel::addPage(DetailPage* page) {
  pages_->addWidget(page);
  headers_->addWidget(page->header());
  tabs_->addTab(page->accessibleName());
}

void PagesPanel::removePage(DetailPage* page) {
  if (pages_->currentWidget() == page) tabs_->setCurrentIndex(0);
  const int index = pages_->indexOf(page);
  pages_->removeWidget(page);
  headers_->removeWidget(page->header());
  tabs_->removeTab(index);
  delete page;
}

void PagesPanel::bringUp(DetailPage* page) {
  tabs_->setCurrentIndex(pages_->indexOf(page));
}

void PagesPanel::setListed(DetailPage* page, bool isListed) {
  // A call that changes nothing makes Qt forget that an earlier one needs the tabs laid out again.
  if (const int index = pages_->indexOf(page); tabs_->isTabVisible(index) != isListed)
    tabs_->setTabVisible(index, isListed);
}

void PagesPanel::followTabs() {
  pages_->setCurrentIndex(tabs_->currentIndex());
  headers_->setCurrentIndex(tabs_->currentIndex());
  emit pageChanged();
}

QString PagesPanel::title() const {
  return pageCount() > 0 ? page(currentIndex())->title() : ViewPanel::title();
}

void PagesPanel::copy() const {
  if (!page(currentIndex())->copy()) ViewPanel::copy();
}

}  // namespace warplens::gui
