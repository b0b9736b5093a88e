// Between the parts of objects that lie in a slab, and the objects' rows.
#pragma once

#include "compute/backend/primitives.hpp"
#include "compute/masks/mark_rules.hpp"

namespace warplens::measuring {

/// These say how the plain numbers of an object's parts make that of the object.
struct Sum {
  Index value = 0;

  WARPLENS_HD void merge(const Sum& other) { value += other.value; }
};

template <class T>
struct Greatest {
  T value = 0;

  WARPLENS_HD void merge(const Greatest& other) { value = std::max(value, other.value); }
};

template <class T>
struct StartValues {
  T* values;

  WARPLENS_HD void operator()(Index i) const { values[i] = {}; }
};

/// This and the next take the runs from 0, and so leave out the one that does not exist.
struct MarkLabels {
  WordsView ofRun;
  segmenting::Word* marks;

  WARPLENS_HD void operator()(Index i) const {
    segmenting::setBit(marks, static_cast<Index>(ofRun.get(i + 1)));
  }
};

struct NumberParts {
  WordsView labelOfRun;
  segmenting::Marks marks;
  WordsView partOfRun;

  WARPLENS_HD void operator()(Index i) const {
    partOfRun.set(i + 1, marks.numberOf(static_cast<Index>(labelOfRun.get(i + 1))));
  }
};

/// Takes parts that are each of another object.
template <class T>
struct MergeParts {
  const Index* labels;
  const T* ofPart;
  Index firstLabel;
  T* ofRow;

  WARPLENS_HD void operator()(Index part) const { ofRow[labels[part] - firstLabel].merge(ofPart[part]); }
};

template <class T>
struct CopyToParts {
  const Index* labels;
  const T* ofRow;
  Index firstLabel;
  T* ofPart;

  WARPLENS_HD void operator()(Index part) const { ofPart[part] = ofRow[labels[part] - firstLabel]; }
};

}  // namespace warplens::measuring
