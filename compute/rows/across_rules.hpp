// The rules that plan the ways of rows between ranks.
#pragma once

#include "compute/backend/primitives.hpp"
#include "compute/core/last_where.hpp"

namespace warplens::rows {

struct Count {
  WordsView words;

  WARPLENS_HD void operator()(Index i) const { words.set(i, i); }
};

struct Shift {
  WordsView rows;
  Index offset;

  WARPLENS_HD void operator()(Index i) const { rows.set(i, static_cast<Index>(rows.get(i)) + offset); }
};

struct CopyWords {
  WordsView from;
  WordsView to;

  WARPLENS_HD void operator()(Index i) const { to.set(i, from.get(i)); }
};

struct Invert {
  WordsView order;
  WordsView places;

  WARPLENS_HD void operator()(Index i) const { places.set(static_cast<Index>(order.get(i)), i); }
};

struct FindEquals {
  WordsView sorted;
  Index size;
  const std::uint64_t* keys;
  Range* ranges;

  WARPLENS_HD void operator()(Index i) const {
    ranges[i].begin = lastWhere(size + 1, [&](Index count) { return sorted.get(count - 1) < keys[i]; });
    ranges[i].end = lastWhere(size + 1, [&](Index count) { return sorted.get(count - 1) <= keys[i]; });
  }
};

struct FindHolders {
  const Index* starts;
  Index ranks;
  const Index* rows;
  std::uint32_t* holders;

  WARPLENS_HD void operator()(Index i) const {
    holders[i] =
        static_cast<std::uint32_t>(lastWhere(ranks, [&](Index rank) { return starts[rank] <= rows[i]; }));
  }
};

struct SortedRequests {
  WordsView rows;
  Index size;

  [[nodiscard]] WARPLENS_HD bool endsRun(Index i) const {
    return i + 1 == size || rows.get(i) != rows.get(i + 1);
  }
};

struct MarkLastRequests {
  SortedRequests sorted;
  Index* marks;

  WARPLENS_HD void operator()(Index i) const { marks[i] = sorted.endsRun(i) ? 1 : 0; }
};

/// Lists each row once, and tells each request where in that list its row is.
struct MergeRequests {
  SortedRequests sorted;
  WordsView order;
  const Index* runs;
  WordsView distinct;
  WordsView places;

  WARPLENS_HD void operator()(Index i) const {
    places.set(static_cast<Index>(order.get(i)), runs[i]);
    if (sorted.endsRun(i)) distinct.set(runs[i], sorted.rows.get(i));
  }
};

}  // namespace warplens::rows
