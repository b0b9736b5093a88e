#pragma once

#include "app/gui/details/detail_page.hpp"

class QCheckBox;

namespace warplens::widgets {
class RowsView;
}  // namespace warplens::widgets

namespace warplens::gui {

/// Feeds a RowsView from a table that stays on the device. Sorting and filtering make only a list of rows.
class RowsPage : public DetailPage {
  Q_OBJECT

 public:
  /// Of a table, with its selection. The columns that steps have added come first, so as to be in sight.
  /// Choosing the rows of objects selects them.
  RowsPage(const QString& title, Session& session, SourceId source);
  /// Of a step's output.
  RowsPage(const QString& title, Session& session, StepId step);

  /// The chosen rows reach the clipboard once they are fetched.
  bool copy() override;

 signals:
  void rowActivated(warplens::Index row);

 protected:
  void refresh() override;

 private:
  struct Order {
    std::string column;
    bool descending = false;
    /// Of the values that it sorts.
    std::uint64_t array = 0;

    bool operator==(const Order&) const = default;
  };
  class Filter;

  RowsPage(const QString& title, Session& session);
  void linkToObjects(LiveTable& table);
  void revealSelection();
  void setTable(Table table);
  void sortBy(int column);
  void fetchPage();
  [[nodiscard]] bool isFiltered() const;
  /// Makes the work that finds where the chosen rows are in the table.
  [[nodiscard]] std::function<std::vector<Index>(const Executor&)> chosenPlaces() const;

  Table table_;
  std::optional<Selection> selection_;
  Order wanted_;
  Order asked_;
  Order sorted_;
  std::optional<Buffer<Index>> sortedRows_;
  std::shared_ptr<Filter> filter_;
  QCheckBox* onlySelected_;
  widgets::RowsView* view_;
  Channel sorting_;
  Channel fetching_;
  Channel revealing_;
  Channel choosing_;
  Channel copying_;
  /// The condition that choosing rows last made.
  std::string chosen_;
  bool ofObjects_ = false;
};

}  // namespace warplens::gui
