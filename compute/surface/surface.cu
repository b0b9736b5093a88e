#include "compute/backend/loops.cuh"
#include "compute/backend/summing.hpp"
#include "compute/surface/rules.hpp"
#include "compute/surface/volume_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(meshing::CountPieces);
WARPLENS_GPU_FOR_EACH(meshing::WritePieces);
WARPLENS_GPU_REDUCE(meshing::FindUsedVertices);
WARPLENS_GPU_REDUCE(Summing<meshing::AddCones>);

}  // namespace warplens::cuda
