// Work on all cores whose results must be used in order, such as the blocks of a file.
#pragma once

#include <functional>

#include "compute/backend/executor.hpp"

namespace warplens::cpu {

/// The last part of a piece's work. Those of all pieces run one at a time, in order.
using OrderedStage = std::function<void()>;
/// The middle part, which runs beside those of other pieces.
using ParallelStage = std::function<OrderedStage()>;

/// Calls `start(piece)` for each piece of [0, count), one at a time and in order, and then the stages that
/// follow from it. At most `atOnce` pieces are under way, which bounds the memory. Throws Cancelled between
/// pieces.
void runPipeline(const Executor& executor, Index count, Index atOnce,
                 const std::function<ParallelStage(Index piece)>& start);

/// Gives enough pieces to keep the cores busy, or fewer if those would take over a quarter of the free
/// memory.
Index piecesAtOnce(Index bytesPerPiece);

}  // namespace warplens::cpu
