#pragma once

#include "app/io/reading.hpp"

namespace warplens::io {

/// MRC and CCP4 maps.
Dataset readMrc(Reading& reading);

}  // namespace warplens::io
