#pragma once

#include "app/gui/details/detail_page.hpp"
#include "widgets/chrome/view_panel.hpp"

class QStackedWidget;
class QTabBar;

namespace warplens::gui {

/// Tabs of details, with the header of the page that is up beside them.
class PagesPanel : public widgets::ViewPanel {
  Q_OBJECT

 public:
  /// The page's text, if it has any.
  void copy() const override;
  [[nodiscard]] QString title() const override;

  [[nodiscard]] std::vector<DetailPage*> listedPages() const;
  [[nodiscard]] DetailPage* currentPage() const { return page(currentIndex()); }
  void bringUp(DetailPage* page);

 signals:
  void pageChanged();

 protected:
  PagesPanel();

  void addPage(DetailPage* page);
  /// Deletes it.
  void removePage(DetailPage* page);
  void setListed(DetailPage* page, bool isListed);

  [[nodiscard]] DetailPage* page(int index) const;
  [[nodiscard]] int pageCount() const;
  [[nodiscard]] int currentIndex() const;

 private:
  void followTabs();

  QTabBar* tabs_;
  QStackedWidget* headers_;
  QStackedWidget* pages_;
};

}  // namespace warplens::gui
