#pragma once

#include <Qt>
#include <vector>

#include "base/portable.hpp"

namespace warplens::widgets {

/// The rows that the user has picked in a list of any length, by their places in it. Qt's selection model
/// knows only the rows of the page that is shown.
class ChosenRows {
 public:
  struct Range {
    Index first = 0;
    Index end = 0;

    bool operator==(const Range&) const = default;
  };

  /// Acts as a click does: Ctrl turns one row over, and Shift takes all from the last plain click to this
  /// one.
  void pick(Index row, Qt::KeyboardModifiers modifiers);
  void pickAll(Index rows);

  /// They are ascending, and apart.
  [[nodiscard]] const std::vector<Range>& ranges() const { return ranges_; }
  [[nodiscard]] bool contains(Index row) const;
  [[nodiscard]] Index count() const;
  /// The keys move on from the row that was picked last.
  [[nodiscard]] Index latest() const { return latest_; }

 private:
  std::vector<Range> ranges_;
  /// These were chosen when the anchor was set, and stay so while Shift moves the other end.
  std::vector<Range> kept_;
  Index anchor_ = -1;
  Index latest_ = -1;
};

}  // namespace warplens::widgets
