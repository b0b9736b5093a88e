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
  /// Emitted when the selection is to be compared with the rest. If `clusters` names a column, the rest
  /// has only the rows with a cluster in it.
  void comparisonRequested(const std::string& clusters);

 protected:
  void showResult(const model::ResultInfo& result) override;

 private:
  /// It is empty while the table lacks the clusters' column.
  [[nodiscard]] std::string conditionOf(int cluster) const;
  [[nodiscard]] std::vector<std::string> names() const;
  void showMenu(int cluster, QPoint global);
  void compareWithRest(int cluster);
  void rename(int cluster);

  Selector* selector_;
  std::string namesField_;
  widgets::GridView* view_;
  QPushButton* project_;
  /// It counts the rows that took part, with the noise.
  Index clusteredRows_ = 0;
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
