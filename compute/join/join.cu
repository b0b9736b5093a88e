#include "compute/backend/loops.cuh"
#include "compute/join/convert_rules.hpp"
#include "compute/join/hash_rules.hpp"
#include "compute/join/row_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(joining::ConvertValues);
WARPLENS_GPU_FOR_EACH(joining::TakeValues<int>);
WARPLENS_GPU_FOR_EACH(joining::TakeValues<Index>);
WARPLENS_GPU_FOR_EACH(joining::FindWords);
WARPLENS_GPU_FOR_EACH(joining::ChooseRanks);
WARPLENS_GPU_REDUCE(joining::InsertKeys);
WARPLENS_GPU_FOR_EACH(joining::WriteEntries);
WARPLENS_GPU_REDUCE(joining::LookUp);
WARPLENS_GPU_REDUCE(Usual<joining::LookUp>);
WARPLENS_GPU_FOR_EACH(joining::MarkSeenKeys);
WARPLENS_GPU_FOR_EACH(joining::MarkByMatch);
WARPLENS_GPU_FOR_EACH(joining::MarkUnseenRows);
WARPLENS_GPU_REDUCE(joining::SumCopies);
WARPLENS_GPU_FOR_EACH(joining::WriteCopies);
WARPLENS_GPU_FOR_EACH(joining::PairRows);
WARPLENS_GPU_FOR_EACH(joining::SeparateGaps);

}  // namespace warplens::cuda
