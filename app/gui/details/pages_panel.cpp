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
  tabs_->setTabVisible(pages_->indexOf(page), isListed);
  // Qt leaves the bar at its old size and scroll position until another of its properties is set.
  tabs_->setElideMode(tabs_->elideMode());
}

std::vector<DetailPage*> PagesPanel::listedPages() const {
  std::vector<DetailPage*> listed;
  for (int index = 0; index < pageCount(); ++index) {
    if (tabs_->isTabVisible(index)) listed.push_back(page(index));
  }
  return listed;
}

void PagesPanel::followTabs() {
  pages_->setCurrentIndex(tabs_->currentIndex());
  headers_->setCurrentIndex(tabs_->currentIndex());
  emit pageChanged();
}

QString PagesPanel::title() const {
  return pageCount() > 0 ? currentPage()->title() : ViewPanel::title();
}

void PagesPanel::copy() const {
  if (!currentPage()->copy()) ViewPanel::copy();
}

}  // namespace warplens::gui
