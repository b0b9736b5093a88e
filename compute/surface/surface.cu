#include "compute/backend/loops.cuh"
#include "compute/surface/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(meshing::CountPieces);
WARPLENS_GPU_FOR_EACH(meshing::WritePieces);

}  // namespace warplens::cuda
