// The window ends this engine to cancel a batch, so neither of these looks for a stop.
#pragma once

#include "app/engine/queries/handlers.hpp"

namespace warplens::engine {

model::ApplyStepsQuery::Answer answer(const QueryContext& context, const model::ApplyStepsQuery& query);
model::PoolQuery::Answer answer(const QueryContext& context, const model::PoolQuery& query);

}  // namespace warplens::engine
