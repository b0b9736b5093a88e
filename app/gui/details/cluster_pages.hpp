// The pages that explain a k-means result.
#pragma once

#include "app/gui/details/detail_page.hpp"

class QPushButton;

namespace warplens::widgets {
class CurvePlot;
class GridView;
}  // namespace warplens::widgets

namespace warplens::gui {

class Selector;

/// Each cluster's size, and how it differs from the whole in each column. A click selects it.
class ProfilePage : public ResultPage {
  Q_OBJECT

 public:
  ProfilePage(const PageContext& context, Selector& selector);

  [[nodiscard]] QString copiedText() const override;

 signals:
  void projectionRequested();

 protected:
  void showResult(const model::ResultInfo& result) override;

 private:
  widgets::GridView* view_;
  QPushButton* project_;
};

class ConvergencePage : public ResultPage {
  Q_OBJECT

 public:
  explicit ConvergencePage(const PageContext& context);

 protected:
  void showResult(const model::ResultInfo& result) override;

 private:
  widgets::CurvePlot* inertia_;
  widgets::CurvePlot* moved_;
};

}  // namespace warplens::gui
