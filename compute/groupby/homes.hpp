#pragma once

#include "compute/backend/executor.hpp"

namespace warplens::groupby {

/// Each rank measures its own rows by slot. A slot belongs to a group of all ranks' rows, and each group has
/// a *home*: the rank that merges what all have measured of it. A rank sends one entry for a slot, however
/// many rows that has, so a common key overloads none. What takes an executor is collective.
class Homes {
 public:
  Homes() : Homes(0) {}
  /// A rank that is alone has a group for each slot.
  explicit Homes(Index count) : groups_{{0, count}}, slots_{0, count} {}
  /// `groupOfSlot` ascends.
  Homes(const Executor& executor, Partition groups, Buffer<Index> groupOfSlot);

  [[nodiscard]] bool isAlone() const { return groups_.starts.size() == 2; }
  /// Counts the groups of all ranks.
  [[nodiscard]] Index total() const { return groups_.total(); }
  /// Gives the groups whose home is this rank.
  [[nodiscard]] Range own() const { return groups_.own(); }
  [[nodiscard]] Range ownSlots() const { return slots_; }
  /// It is empty for a rank that is alone.
  [[nodiscard]] const Buffer<Index>& groupOfSlot() const { return groupOfSlot_; }
  /// It has the group of each entry that comes here, in the order of the senders.
  [[nodiscard]] const Buffer<Index>& groupOfArrival() const { return groupOfArrival_; }

  /// Keeps only these groups and their slots. All ranks name the same.
  [[nodiscard]] Homes within(const Executor& executor, Range groups) const;
  /// Divides each slot and each group into `parts` consecutive ones.
  [[nodiscard]] Homes divided(const Executor& executor, Index parts) const;
  /// Gives this rank a slot for each of these groups instead. A rank that is alone names all.
  [[nodiscard]] Homes withSlotsFor(const Executor& executor, Range groups) const;

  /// Takes an entry for each slot to its home, and gives those that come here.
  [[nodiscard]] Array send(const Executor& executor, const Array& ofSlots) const;
  /// Takes `width` integers for each slot, and gives their sums for each of the own groups.
  [[nodiscard]] Buffer<Index> sum(const Executor& executor, const Buffer<Index>& ofSlots,
                                  Index width = 1) const;
  /// Takes `width` entries for each of the own groups, and gives each slot those of its group.
  [[nodiscard]] Array fetch(const Executor& executor, const Array& ofGroups, Index width = 1) const;

 private:
  Partition groups_;
  Range slots_;
  Buffer<Index> groupOfSlot_;
  Buffer<Index> groupOfArrival_;
  /// It has the entries that go to each home.
  std::vector<Range> outgoing_;
};

}  // namespace warplens::groupby
