// Pages that only draw what is in a result.
#pragma once

#include "app/gui/details/detail_page.hpp"

namespace warplens::widgets {
class BitsDelegate;
class GridView;
class HistogramPlot;
}  // namespace warplens::widgets

namespace warplens::gui {

/// The result's details, as the command line lists them.
class ListPage : public ResultPage {
  Q_OBJECT

 public:
  ListPage(const QString& title, const QString& note, Session& session, StepId step);

  [[nodiscard]] QString copiedText() const override;

 protected:
  void showResult(const std::shared_ptr<const project::Result>& result) override;

 private:
  widgets::GridView* view_;
};

/// The histogram of scores, beside the best rows with their mismatched bits marked.
class MatchPage : public ResultPage {
  Q_OBJECT

 public:
  MatchPage(Session& session, StepId step);

  [[nodiscard]] QString copiedText() const override;

 signals:
  void rowActivated(warplens::Index row);

 protected:
  void showResult(const std::shared_ptr<const project::Result>& result) override;

 private:
  widgets::HistogramPlot* scores_;
  widgets::GridView* best_;
  widgets::BitsDelegate* bits_;
  std::vector<project::MatchPicture::Row> rows_;
};

/// The values before and after.
class ShrinkPage : public ResultPage {
  Q_OBJECT

 public:
  ShrinkPage(Session& session, StepId step);

 protected:
  void showResult(const std::shared_ptr<const project::Result>& result) override;

 private:
  widgets::HistogramPlot* before_;
  widgets::HistogramPlot* after_;
};

}  // namespace warplens::gui
