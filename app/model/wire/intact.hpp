#pragma once

#include "base/error.hpp"

namespace warplens::model {

/// Every layer that reads messages checks them with this, so that the user sees one error whichever fails.
inline void requireIntact(bool holds) {
  if (!holds) throw Error("a message between the window and the engine is damaged");
}

}  // namespace warplens::model
