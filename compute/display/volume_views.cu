#include "compute/backend/loops.cuh"
#include "compute/display/reduced_rules.hpp"
#include "compute/display/slice_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(display::PaintObjects);
WARPLENS_GPU_FOR_EACH(display::TraceRay);
WARPLENS_GPU_FOR_EACH(display::FindExtremes);
WARPLENS_GPU_FOR_EACH(display::SampleValues);
WARPLENS_GPU_FOR_EACH(display::SamplePaints);
WARPLENS_GPU_FOR_EACH(display::ReduceCells<display::FoldValues>);
WARPLENS_GPU_FOR_EACH(display::ReduceCells<display::FoldPaints>);

}  // namespace warplens::cuda
