#pragma once

#include "app/gui/details/detail_page.hpp"
#include "app/model/statistics.hpp"

namespace warplens::widgets {
class GridView;
}  // namespace warplens::widgets

namespace warplens::gui {

/// Each column's count, mean, deviation and quartiles, for all rows and for the selection.
class SummaryPage : public DetailPage {
  Q_OBJECT

 public:
  SummaryPage(Jobs& jobs, const LiveTable& table);

  [[nodiscard]] QString copiedText() const override;

 protected:
  void refresh() override;

 private:
  const LiveTable* table_;
  widgets::GridView* view_;
  Channel channel_;
};

}  // namespace warplens::gui
