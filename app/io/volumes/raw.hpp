#pragma once

#include "app/io/reading.hpp"

namespace warplens::io {

/// Bare voxels. What the options leave open is taken from the file's name if that settles it, and is else
/// asked for, with a suggestion.
Dataset readRaw(Reading& reading);

}  // namespace warplens::io
