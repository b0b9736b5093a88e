#pragma once

#include "compute/backend/primitives.hpp"

namespace warplens {

/// It is the part of `gatherAcross` that all columns share: who wants which rows. All of it is collective.
class RowRequests {
 public:
  /// This rank holds `held` rows, and wants the global `rows`.
  RowRequests(const Executor& executor, Index held, const Words& rows);

  [[nodiscard]] Array gather(const Array& array) const;

 private:
  /// Sets `places_`, and gives each of the rows once, ascending.
  Words mergeEqualRows(const Words& rows, Index total);

  Executor executor_;
  /// A rank that is alone has only this.
  Words ownRows_;
  /// These are the local rows that are asked of this rank, and the stretch of them that each rank asks for.
  Words asked_;
  std::vector<Range> askers_;
  /// It tells where each wanted row is among those that come.
  Words places_;
};

}  // namespace warplens
