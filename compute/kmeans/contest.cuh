// Finds the best two of a row's scores.
#pragma once

#include "compute/kmeans/scores.cuh"

namespace warplens::cuda::scoring {

/// One row's best two scores so far. A NaN, which an incomplete row has throughout, never leads.
struct Leaders {
  float best = -floatInfinity;
  float second = -floatInfinity;
  Label label = noLabel;
  float squaredLength = 0;

  __device__ void consider(float score, Label center) {
    label = score > best ? center : label;
    second = fmaxf(second, fminf(score, best));
    best = fmaxf(best, score);
  }

  /// Afterwards all members agree, but for the label of a tie, which decides nothing.
  __device__ void poolInTeam() {
#pragma unroll
    for (int other = 1; other < teamSize; other *= 2) {
      second = fmaxf(second, __shfl_xor_sync(allLanes, second, other));
      consider(__shfl_xor_sync(allLanes, best, other), __shfl_xor_sync(allLanes, label, other));
    }
  }
};

/// A row's scores come in fours. To find the best two, it is enough to rank the best of each four, and at the
/// end the best at each place in a four: the runner-up differs from the winner in one or the other. That
/// takes three instructions a score in place of five.
struct Contest {
  Leaders ofFours;
  Quad<float> bestAtPlace = quadOf(-floatInfinity);

  __device__ void consider(const Sweep& sweep, int row, Label firstCenter) {
    // Labels that count from the sweep's first centre are constants, which saves an addition for each.
    ofFours.label -= firstCenter;
#pragma unroll
    for (int first = 0; first < Sweep::scoresPerRow; first += quadSize) {
      Quad<float> scores;
#pragma unroll
      for (int place = 0; place < quadSize; ++place) {
        scores[place] = sweep.scoreOf(row, first + place);
        bestAtPlace[place] = fmaxf(bestAtPlace[place], scores[place]);
      }
      ofFours.consider(fmaxf(fmaxf(scores[0], scores[1]), fmaxf(scores[2], scores[3])),
                       Sweep::centerOf(first));
    }
    ofFours.label += firstCenter;
  }

  [[nodiscard]] __device__ Leaders leaders() const {
    Leaders ofPlaces{bestAtPlace[0], ofFours.second, ofFours.label};
#pragma unroll
    for (int place = 1; place < quadSize; ++place)
      ofPlaces.consider(bestAtPlace[place], ofFours.label + Sweep::centerOf(place));
    return ofPlaces;
  }
};

}  // namespace warplens::cuda::scoring
