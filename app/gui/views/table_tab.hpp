#pragma once

#include "app/gui/views/data_tab.hpp"

namespace warplens::gui {

class RowsPanel;
class ScatterPanel;

/// A scatter plot and histograms, over the rows of the table or of the active step's result.
class TableTab : public DataTab {
  Q_OBJECT

 public:
  TableTab(Session& session, SourceId source);

 protected:
  void stepAdded(const project::Step& step) override;
  void stepChanged(const project::Step& step) override;
  void resultChanged(const project::Step& step, const project::Result& result) override;

 private:
  void showRows();

  /// Null if the table has fewer than two columns with values.
  ScatterPanel* scatter_ = nullptr;
  QSplitter* histograms_;
  RowsPanel* rows_ = nullptr;
  /// The result whose rows are shown; null for the table's own.
  std::shared_ptr<const project::Result> shown_;
};

}  // namespace warplens::gui
