#include "compute/regions/envelope.hpp"

#include "base/drawing.hpp"
#include "compute/components/clean_up.hpp"
#include "compute/distance/morphology.hpp"
#include "compute/regions/within.hpp"

namespace warplens {

Mask envelopeOf(const Executor& executor, const Mask& sample, const Vector3& spacing, double radius,
                bool closesCutFaces) {
  const Box whole{{}, sample.shape};
  Mask lidded = sample;
  for (int face = 0; face < 6 && closesCutFaces && std::ranges::min(sample.shape) > 1; ++face) {
    const int axis = face / 2;
    Box slice = whole;
    slice.first.at(axis) = face % 2 * whole.last(axis);
    slice.shape.at(axis) = 1;
    // The shortest edge within the face may not be that of the volume.
    const double radiusInFace =
        radius * relativeEdges(slice.shape, spacing)[0] / relativeEdges(whole.shape, spacing)[0];
    const Mask lid =
        envelopeOf(executor, reframe(executor, sample, whole, slice), spacing, radiusInFace, false);
    lidded = either(executor, lidded, reframe(executor, lid, slice, whole));
  }
  return cleanUp(executor, closeInAir(executor, lidded, spacing, radius), Connectivity::faces,
                 {.fillHoles = true});
}

}  // namespace warplens
