#pragma once

#include "app/model/node_state.hpp"

namespace warplens::engine {

/// A line of a name and a text for the NVIDIA driver, and one for each GPU. Can take a second.
model::TextGrid describeDevices();

/// The same as `driver` and `gpus`, with the `problem` of the GPU that would be used.
model::Json reportDevices();

}  // namespace warplens::engine
