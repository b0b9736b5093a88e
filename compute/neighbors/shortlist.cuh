// The shortlists of one leaf's points in another leaf, on the tensor cores.
//
// A block has a thread for each point. Its lanes form teams of four, which load the four points' coordinates
// between them. Member m of every team gets the scores of quarter m of the other leaf.
#pragma once

#include "compute/backend/launch.cuh"
#include "compute/backend/tensor_core.cuh"
#include "compute/neighbors/sketch_view.hpp"

namespace warplens::cuda {

class LeafScorer {
 public:
  __device__ LeafScorer(const neighbors::SketchView& sketch, neighbors::Point ownFirst)
      : parts_(static_cast<const uint4*>(sketch.coordinates) + member()),
        biases_(sketch.biases),
        partsPerStrip_(sketch.points * teamSize),
        strips_(sketch.columns / neighbors::SketchView::stripColumns),
        teamFirst_(ownFirst + firstOfTeam()) {}

  /// All lanes of a warp call it together. The result is good until the next call.
  __device__ const neighbors::Shortlist& shortlist(neighbors::Point otherFirst, float leastScore) const {
    __shared__ neighbors::Shortlist lists[neighbors::sketchLeafSize];
    float least[teamSize];
#pragma unroll
    for (int row = 0; row < teamSize; ++row) least[row] = __shfl_sync(allLanes, leastScore, row, teamSize);

    __syncwarp();
#pragma unroll 1
    for (int sweep = 0; sweep < quarter / scoresPerSweep; ++sweep) {
      Margins margins;
      measure(margins, otherFirst + sweep * scoresPerSweep, least);
#pragma unroll
      for (int row = 0; row < teamSize; ++row)
        reinterpret_cast<std::uint16_t*>(&lists[firstOfTeam() + row][member()])[sweep] = passed(margins, row);
    }
    __syncwarp();
    return lists[threadIdx.x];
  }

 private:
  static constexpr int teamSize = 4;
  static constexpr int quarter = neighbors::sketchLeafSize / teamSize;
  static constexpr int products = 8;
  static constexpr int scoresPerSweep = 2 * products;

  /// Each product has, for each pair of rows, two margins of the first row and then two of the second.
  using Margins = float[products][2][4];

  __device__ static int member() { return static_cast<int>(threadIdx.x) % teamSize; }
  __device__ static int firstOfTeam() { return static_cast<int>(threadIdx.x) - member(); }

  /// A margin is a score less the row's least score. `first` is the sweep's first point in quarter 0.
  __device__ void measure(Margins& margins, neighbors::Point first, const float (&least)[teamSize]) const {
#pragma unroll
    for (int product = 0; product < products; product += 2) {
      const auto biases =
          *reinterpret_cast<const Packet<float, 4>*>(&biases_[first + member() * quarter + 2 * product]);
#pragma unroll
      for (int i = 0; i < 4 * teamSize; ++i) {
        const int score = i % 4;
        const int row = i / 4;
        margins[product + score / 2][row / 2][row % 2 * 2 + score % 2] = biases[score] - least[row];
      }
    }
    // What teams 2m and 2m + 1 load is scored by member m. Columns may be in any order, if both sides agree.
    const int team = static_cast<int>(threadIdx.x) % lanesPerWarp / teamSize;
    const uint4* own = parts_ + Index{teamFirst_} * teamSize;
    const uint4* others = parts_ + Index{first + team / 2 * quarter + team % 2} * teamSize;
    for (int strip = 0; strip < strips_; ++strip, own += partsPerStrip_, others += partsPerStrip_) {
      uint4 rows[teamSize];
#pragma unroll
      for (int row = 0; row < teamSize; ++row) rows[row] = __ldg(own + Index{row} * teamSize);
#pragma unroll
      for (int product = 0; product < products; ++product) {
        const uint4 other = __ldg(others + Index{2} * product * teamSize);
#pragma unroll
        for (Index pair = 0; pair < 2; ++pair) {
          const uint4& a = rows[2 * pair];
          const uint4& b = rows[2 * pair + 1];
          multiplyAdd(margins[product][pair], {a.x, b.x, a.y, b.y}, {other.x, other.y});
          multiplyAdd(margins[product][pair], {a.z, b.z, a.w, b.w}, {other.z, other.w});
        }
      }
    }
  }

  /// Gathering the signs takes one instruction for each, and no branch.
  __device__ static std::uint16_t passed(const Margins& margins, int row) {
    unsigned signs = 0;
#pragma unroll
    for (int score = scoresPerSweep - 1; score >= 0; --score) {
      signs =
          __funnelshift_l(__float_as_uint(margins[score / 2][row / 2][row % 2 * 2 + score % 2]), signs, 1);
    }
    return static_cast<std::uint16_t>(~signs);
  }

  /// A part is a member's eight columns of a strip.
  const uint4* parts_;
  const float* biases_;
  Index partsPerStrip_;
  int strips_;
  neighbors::Point teamFirst_;
};

}  // namespace warplens::cuda
