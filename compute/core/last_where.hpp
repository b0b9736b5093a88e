#pragma once

#include "base/portable.hpp"

namespace warplens {

/// A test holds at the first few of `count` places. This gives the last of those, or 0 if there is none. It
/// does not branch on the test, which a CPU could not foresee.
template <class Test>
WARPLENS_HD Index lastWhere(Index count, const Test& holds) {
  Index last = 0;
  for (Index left = count; left > 1; left -= left / 2) last += left / 2 & -Index{holds(last + left / 2)};
  return last;
}

}  // namespace warplens
