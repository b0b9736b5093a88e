#pragma once

#include "compute/core/portable.hpp"

namespace warplens {

/// In bytes, used or not.
Index hostMemory();

}  // namespace warplens
