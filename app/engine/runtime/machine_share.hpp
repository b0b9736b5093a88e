#pragma once

#include "app/model/backend_fields.hpp"
#include "compute/shards/shards.hpp"

namespace warplens::engine {

/// Gives this rank's settings. The ranks of a machine take its GPUs in turn, from the chosen one on, and
/// those that share a card share its memory. If any has no GPU, "auto" means the CPU for all. It is
/// collective.
model::BackendSettings shareGpus(model::BackendSettings settings, const Shards& shards);

/// Divides the cores among the ranks that may run on the same ones. It is collective.
void shareCores(const Shards& shards);

}  // namespace warplens::engine
