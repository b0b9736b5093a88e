// Pages that only draw what is in a result.
#pragma once

#include "app/gui/details/detail_page.hpp"

namespace warplens::widgets {
class BitsDelegate;
class GridView;
class HistogramPlot;
}  // namespace warplens::widgets

namespace warplens::gui {

class Selector;

/// The result's details, as the command line lists them.
class ListPage : public ResultPage {
  Q_OBJECT

 public:
  /// With a selector, a click on a row that stands for rows of the table selects those.
  ListPage(const PageContext& context, Selector* selector);

  [[nodiscard]] QString copiedText() const override;

 signals:
  void listed(bool isEmpty);

 protected:
  void showResult(const model::ResultInfo& result) override;

 private:
  void showLines(const model::TextGrid& lines);

  widgets::GridView* view_;
  std::vector<std::string> conditions_;
  Channel channel_;
  QString note_;
};

/// The histogram of scores, beside the best rows with their mismatched bits marked.
class MatchPage : public ResultPage {
  Q_OBJECT

 public:
  explicit MatchPage(const PageContext& context);

  [[nodiscard]] QString copiedText() const override;

 signals:
  void rowActivated(warplens::Index row);

 protected:
  void showResult(const model::ResultInfo& result) override;

 private:
  widgets::HistogramPlot* scores_;
  widgets::GridView* best_;
  widgets::BitsDelegate* bits_;
  std::vector<model::MatchData::Row> rows_;
};

/// The values before and after.
class BeforeAfterPage : public ResultPage {
  Q_OBJECT

 public:
  explicit BeforeAfterPage(const PageContext& context);

 protected:
  void showResult(const model::ResultInfo& result) override;

 private:
  widgets::HistogramPlot* before_;
  widgets::HistogramPlot* after_;
};

}  // namespace warplens::gui
