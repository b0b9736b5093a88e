#pragma once

#include "app/project/result.hpp"

namespace warplens::project {

/// A line of a name and a text for the NVIDIA driver, and one for each GPU. Can take a second.
TextGrid describeDevices();

/// The same as `driver` and `gpus`, with the `problem` of the GPU that would be used.
Json reportDevices();

}  // namespace warplens::project
