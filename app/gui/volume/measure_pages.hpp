// The pages that plot what a volume's steps have measured.
#pragma once

#include "app/gui/details/detail_page.hpp"

class QComboBox;

namespace warplens::widgets {
class CurvePlot;
class HistogramPlot;
}  // namespace warplens::widgets

namespace warplens::gui {

/// The sizes of objects, or the values of a map.
class DistributionPage : public ResultPage {
  Q_OBJECT

 public:
  explicit DistributionPage(const PageContext& context);

  [[nodiscard]] bool isFigure() const override { return true; }

  [[nodiscard]] QString title() const override;

 protected:
  void showResult(const model::ResultInfo& result) override;

 private:
  QComboBox* weighting_;
  widgets::HistogramPlot* plot_;
};

class CurvePage : public ResultPage {
  Q_OBJECT

 public:
  explicit CurvePage(const PageContext& context);

  [[nodiscard]] bool isFigure() const override { return true; }

 protected:
  void showResult(const model::ResultInfo& result) override;

 private:
  widgets::CurvePlot* plot_;
};

/// The foreground's share and the count of objects against the threshold. A click takes that threshold.
class ThresholdCurvePage : public ResultPage {
  Q_OBJECT

 public:
  explicit ThresholdCurvePage(const PageContext& context);

 protected:
  void showResult(const model::ResultInfo& result) override;

 private:
  widgets::CurvePlot* shares_;
  widgets::CurvePlot* counts_;
  /// It has all that the curves depend on, which the thresholds are no part of.
  std::pair<Json, model::Key> asked_;
  Channel channel_;
};

}  // namespace warplens::gui
