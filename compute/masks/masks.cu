#include "compute/backend/loops.cuh"
#include "compute/masks/connect_rules.hpp"
#include "compute/masks/mask_rules.hpp"
#include "compute/masks/seam_rules.hpp"
#include "compute/masks/slab_rules.hpp"

namespace warplens::cuda {

#define WARPLENS_GPU_CONNECT(Node)                           \
  WARPLENS_GPU_FOR_EACH(segmenting::PlantRuns<Node>);        \
  WARPLENS_GPU_FOR_EACH(segmenting::MarkStrongRuns<Node>);   \
  WARPLENS_GPU_FOR_EACH(segmenting::JoinRuns<Node>);         \
  WARPLENS_GPU_FOR_EACH(segmenting::MarkPieces<Node>);       \
  WARPLENS_GPU_FOR_EACH(segmenting::NamePieces<Node>);       \
  WARPLENS_GPU_FOR_EACH(segmenting::JoinPieces<Node>);       \
  WARPLENS_GPU_FOR_EACH(segmenting::MarkStrongPieces<Node>); \
  WARPLENS_GPU_FOR_EACH(segmenting::ReadLeaders<Node>);      \
  WARPLENS_GPU_FOR_EACH(segmenting::LabelPieces<Node>);      \
  WARPLENS_GPU_FOR_EACH(segmenting::KeepStrongRuns<Node>);   \
  WARPLENS_GPU_FOR_EACH(segmenting::NumberRoots<Node>);      \
  WARPLENS_GPU_FOR_EACH(segmenting::LabelRuns<Node>)
WARPLENS_GPU_CONNECT(std::uint32_t);
WARPLENS_GPU_CONNECT(std::uint64_t);

WARPLENS_GPU_FOR_EACH(segmenting::FindStarts);
WARPLENS_GPU_FOR_EACH(segmenting::CountMarks);
WARPLENS_GPU_FOR_EACH(segmenting::ListMarks);
WARPLENS_GPU_FOR_EACH(segmenting::ListLinks);
WARPLENS_GPU_FOR_EACH(segmenting::JoinLinks);
WARPLENS_GPU_FOR_EACH(segmenting::MarkFollowers);
WARPLENS_GPU_FOR_EACH(segmenting::Combine);
WARPLENS_GPU_FOR_EACH(segmenting::CopyBits);
WARPLENS_GPU_FOR_EACH(segmenting::KeepBorder);
WARPLENS_GPU_TALLY(segmenting::CountBySlice);

}  // namespace warplens::cuda
