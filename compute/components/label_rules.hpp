// From a number for each voxel to a label for each run, and from those runs to fewer.
#pragma once

#include "compute/components/rules.hpp"

namespace warplens::measuring {

/// Negative for a value that cannot be an object's number.
template <class Stored>
WARPLENS_HD Index numberAt(const ArrayView& values, Index voxel) {
  if (!values.isValid(voxel)) return 0;
  const Stored stored = values.typed<Stored>()[voxel];
  if constexpr (std::is_integral_v<Stored>) {
    if (values.rescale.slope == 1 && values.rescale.intercept == 0) return static_cast<Index>(stored);
  }
  const double value = values.rescale(static_cast<double>(stored));
  if (std::isnan(value)) return 0;
  return value >= 0 && value < 0x1p63 && value == std::floor(value) ? static_cast<Index>(value) : -1;
}

/// Calls `visit(run, voxel)` with the first voxel of each run that starts in a word.
template <class Visit>
WARPLENS_HD void forEachStart(const segmenting::Runs& runs, Index word, const Visit& visit) {
  Index run = runs.earlier[word];
  for (Word left = runs.starts[word]; left != 0; left &= left - 1)
    visit(++run, word * wordBits + lowestBit(left));
}

struct FindLabelRuns {
  struct Value {
    Index most = 0;
    Index firstBad = std::numeric_limits<Index>::max();

    WARPLENS_HD void merge(const Value& other) {
      most = std::max(most, other.most);
      firstBad = std::min(firstBad, other.firstBad);
    }
  };

  ArrayView values;
  segmenting::Runs runs;
  Index firstVoxel;
  Word* mask;

  WARPLENS_HD void operator()(Index word, Value& found) const {
    const Index first = word * wordBits;
    const Index end = std::min(first + wordBits, values.size);
    Word voxels = 0;
    Word changes = segmenting::stripes(first % runs.shape[0], runs.shape[0], 0, 1);
    visitScalar(values.type, [&](auto zero) {
      Index before = first > 0 ? numberAt<decltype(zero)>(values, first - 1) : 0;
      for (Index voxel = first; voxel < end; ++voxel) {
        const Index number = numberAt<decltype(zero)>(values, voxel);
        voxels |= Word{number != 0} << (voxel - first);
        changes |= Word{number != before} << (voxel - first);
        found.merge({number, number < 0 ? firstVoxel + voxel : found.firstBad});
        before = number;
      }
    });
    mask[word] = voxels;
    runs.starts[word] = voxels & changes;
    runs.earlier[word] = countBits(voxels & changes);
  }
};

struct ReadNumbers {
  ArrayView values;
  segmenting::Runs runs;
  WordsView ofRun;

  WARPLENS_HD void operator()(Index word) const {
    forEachStart(runs, word, [&](Index run, Index voxel) {
      ofRun.set(run,
                visitScalar(values.type, [&](auto zero) { return numberAt<decltype(zero)>(values, voxel); }));
    });
  }
};

/// Flags the first of each number, none of which is 0.
struct FlagDistinct {
  WordsView sorted;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index i) const {
    flags[i] = i == 0 || sorted.get(i) != sorted.get(i - 1) ? 1 : 0;
  }
};

/// Replaces places in `sorted` with what is there.
struct TakeNumbers {
  WordsView sorted;
  Index* places;

  WARPLENS_HD void operator()(Index i) const { places[i] = static_cast<Index>(sorted.get(places[i])); }
};

/// Replaces numbers with labels.
struct RankRuns {
  const Index* numbers;
  Index count;
  WordsView ofRun;

  WARPLENS_HD void operator()(Index i) const {
    ofRun.set(i + 1, countAtMost(numbers, count, static_cast<Index>(ofRun.get(i + 1))));
  }
};

struct CutRuns {
  LabelsView whole;
  segmenting::MaskView kept;
  segmenting::Runs runs;
  Word* mask;
  /// It marks the labels of which some voxel is left.
  Word* survivors;

  WARPLENS_HD void operator()(Index word) const {
    const Word voxels = whole.runs.mask.words[word] & kept.words[word];
    const Word starts = voxels & (whole.runs.starts[word] | ~kept.from(word * wordBits - 1));
    mask[word] = voxels;
    runs.starts[word] = starts;
    runs.earlier[word] = countBits(starts);
    whole.forEachIn(word, [&](Index label, Word bits) {
      if ((bits & starts) != 0) segmenting::setBit(survivors, label);
    });
  }
};

struct RelabelRuns {
  LabelsView whole;
  segmenting::Runs runs;
  segmenting::Marks survivors;
  WordsView ofRun;

  WARPLENS_HD void operator()(Index word) const {
    forEachStart(runs, word,
                 [&](Index run, Index voxel) { ofRun.set(run, survivors.numberOf(whole.at(voxel))); });
  }
};

/// Replaces labels with numbers.
struct KeepNumbers {
  LabelsView whole;
  Index* labels;

  WARPLENS_HD void operator()(Index i) const { labels[i] = whole.numberOf(labels[i]); }
};

}  // namespace warplens::measuring
