// From runs to totals for each object, or for its part in a slab. Its place in every array is its label less
// one.
#pragma once

#include "compute/components/parts.hpp"
#include "compute/core/atomic.hpp"
#include "compute/core/least.hpp"

namespace warplens::measuring {

using segmenting::Word;
using segmenting::wordBits;

inline constexpr Index wordsPerBlock = 16;

/// Feeds the runs of a block of words to a measure, which has a type `Part`, `add(object, first, length,
/// part)` and `flush(object, part)`. Atomics on one giant object would queue, so a thread holds back two
/// parts: that of the largest object so far, and that of the latest.
template <class Measure>
struct Gather {
  struct Held {
    Index label = 0;
    Index voxels = 0;
    Measure::Part part{};
  };

  LabelsView labels;
  Measure measure;

  WARPLENS_HD void operator()(Index block) const {
    Held largest;
    Held latest;
    const Index end = std::min((block + 1) * wordsPerBlock, labels.runs.mask.size);
    for (Index word = block * wordsPerBlock; word < end; ++word) {
      labels.forEachIn(word, [&](Index label, Word bits) {
        if (label != largest.label && label != latest.label) {
          const bool grew = latest.voxels > largest.voxels;
          flush(grew ? largest : latest);
          if (grew) largest = latest;
          latest = {label};
        }
        const Index first = word * wordBits + lowestBit(bits);
        if (label == largest.label) {
          add(largest, first, countBits(bits));
        } else {
          add(latest, first, countBits(bits));
        }
      });
    }
    flush(largest);
    flush(latest);
  }

  WARPLENS_HD void add(Held& held, Index first, Index length) const {
    held.voxels += length;
    measure.add(held.label - 1, first, length, held.part);
  }

  WARPLENS_HD void flush(Held held) const {
    if (held.label != 0) measure.flush(held.label - 1, held.part);
  }
};

template <class Measure>
void gather(const Executor& executor, const Parts& parts, const Measure& measure) {
  forEach(executor, divideUp(parts.objects().mask().words.size(), wordsPerBlock),
          Gather<Measure>{parts.view(), measure}, wordsPerBlock * wordBits);
}

struct Sizes {
  using Part = Index;

  Index* sizes;

  WARPLENS_HD static void add(Index /*object*/, Index /*first*/, Index length, Part& part) { part += length; }
  WARPLENS_HD void flush(Index object, Part part) const { addTo(sizes[object], part); }
};

/// Gives the voxels of the object in each row.
Buffer<Index> sizesOf(const Executor& executor, const Parts& parts);

struct FindLargest {
  using Value = Least;

  const Index* sizes;
  Index firstLabel;

  WARPLENS_HD void operator()(Index row, Value& largest) const {
    largest.merge({-static_cast<double>(sizes[row]), firstLabel + row});
  }
};

struct KeepBySize {
  LabelsView parts;
  const Index* sizes;
  Index least;
  /// The label of the one object that may stay; 0 for any.
  Index only;
  Word* kept;

  WARPLENS_HD void operator()(Index word) const {
    Word voxels = 0;
    parts.forEachIn(word, [&](Index part, Word bits) {
      if (sizes[part - 1] >= least && (only == 0 || parts.numberOf(part) == only)) voxels |= bits;
    });
    kept[word] = voxels;
  }
};

struct KeepSelected {
  LabelsView labels;
  const std::uint8_t* flags;
  Word* kept;

  WARPLENS_HD void operator()(Index word) const {
    Word voxels = 0;
    labels.forEachIn(word, [&](Index label, Word bits) { voxels |= flags[label - 1] != 0 ? bits : 0; });
    kept[word] = voxels;
  }
};

struct PaintLabels {
  LabelsView labels;
  Index first;
  ArrayWriter out;

  WARPLENS_HD void operator()(Index i) const { out.set(i, labels.numberOf(labels.at(first + i))); }
};

/// The voxel of one object that is nearest to a point.
struct FindNearestVoxel {
  using Value = Least;

  LabelsView labels;
  Index firstVoxel;
  Box box;
  Index wanted;
  Vector3 point;

  WARPLENS_HD void operator()(Index word, Value& nearest) const {
    labels.forEachIn(word, [&](Index label, Word bits) {
      if (label != wanted) return;
      const Index first = firstVoxel + word * wordBits + lowestBit(bits);
      const Vector3 start = toVector(box.at(first));
      const double along = std::clamp(std::rint(point[0] - start[0]), 0.0, countBits(bits) - 1.0);
      const Vector3 gap{start[0] + along - point[0], start[1] - point[1], start[2] - point[2]};
      nearest.merge({gap[0] * gap[0] + gap[1] * gap[1] + gap[2] * gap[2], first + static_cast<Index>(along)});
    });
  }
};

}  // namespace warplens::measuring
