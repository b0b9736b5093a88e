#pragma once

#include "compute/backend/primitives.hpp"
#include "compute/core/table.hpp"

namespace warplens {

/// It sends each of this rank's rows to a rank of its own, and brings answers back. All of it is collective.
/// Rows arrive in their global order: by sender, and then as they lay there.
class Shuffle {
 public:
  /// It overwrites `destinations`, which has a rank for each row.
  Shuffle(const Executor& executor, const Buffer<std::uint32_t>& destinations);

  /// Each element goes to the rank that holds its global row.
  static Shuffle toHolders(const Executor& executor, const Partition& partition, const Buffer<Index>& rows);

  /// Takes an element for each of this rank's rows, and gives one for each that comes here.
  [[nodiscard]] Array send(const Array& array) const;
  [[nodiscard]] Table send(const Table& table) const;
  template <class T>
  [[nodiscard]] Buffer<T> send(const Buffer<T>& values) const {
    return send(Array(values)).bytes().template as<T>();
  }

  /// Takes an element for each row that came here, and gives one for each of this rank's own.
  [[nodiscard]] Array sendBack(const Array& array) const;

 private:
  Executor executor_;
  /// It has the rows by destination, and nothing on a rank that is alone.
  Words order_;
  std::vector<Range> outgoing_;
  std::vector<Range> incoming_;
};

}  // namespace warplens
