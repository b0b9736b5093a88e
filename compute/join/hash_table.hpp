// Looks keys up among distinct ones on this rank. None of it is collective.
#pragma once

#include "compute/join/hash_rules.hpp"

namespace warplens::joining {

/// It keeps what a KeysView points to.
class KeyArrays {
 public:
  KeyArrays(const Executor& executor, Table keys);

  [[nodiscard]] KeysView view() const {
    return {keys_.columns.front().values.view(), others_.data(), static_cast<int>(others_.size())};
  }

 private:
  Table keys_;
  Buffer<ArrayView> others_;
};

struct Lookup {
  /// It has a slot of the hash table for each row, or -1 if that matches nothing.
  Buffer<int> slots;
  /// It has the position of the distinct key in each slot, or -1.
  Buffer<int> keyAt;
  /// It has 1 for each distinct key that a row matches.
  Buffer<std::uint8_t> isSeen;
  Index matched = 0;
};

/// Finds each row of `keys` among the distinct ones, which are stored alike.
Lookup lookUp(const Executor& executor, const Table& keys, const Table& distinct);

}  // namespace warplens::joining
