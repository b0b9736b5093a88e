#pragma once

#include "app/io/reading.hpp"

namespace warplens::io {

/// One data set of numbers; see array.hpp.
Dataset readHdf5(Reading& reading);

}  // namespace warplens::io
