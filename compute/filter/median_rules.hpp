#pragma once

#include "compute/core/float_bits.hpp"
#include "compute/core/sort_keys.hpp"
#include "compute/core/sorting_network.hpp"
#include "compute/filter/voxels.hpp"

namespace warplens::filtering {

/// Takes the medians of two voxels that follow each other along y. Their cubes differ in one face each, so
/// most of the sorting serves both.
template <class Key, int Radius>
struct MedianOfPair {
  static constexpr int side = 2 * Radius + 1;
  static constexpr std::size_t faceSize = std::size_t{side} * side;
  /// It sorts last, where no median is looked for.
  static constexpr Key missing = ~Key{0};

  /// The sorted keys of some faces, and how many of them are not missing.
  template <std::size_t Size>
  struct Keys {
    std::array<Key, Size> ascending;
    int present;

    template <std::size_t Other>
    [[nodiscard]] WARPLENS_HD Keys<Size + Other> with(const Keys<Other>& other) const {
      return {network::merged(ascending, other.ascending), present + other.present};
    }

    [[nodiscard]] WARPLENS_HD Key lowerMedian() const {
      Key median = ascending[0];
      WARPLENS_UNROLL
      for (int rank = 1; rank <= int{Size} / 2; ++rank)
        median = 2 * rank < present ? ascending[rank] : median;
      return median;
    }
  };

  /// Where the voxels of a face lie in memory, apart from its y.
  struct Face {
    Index columns[side];
    Index slices[side];
  };

  Shape shape;
  ArrayView values;
  void* out;

  [[nodiscard]] WARPLENS_HD Shape pairs() const { return {shape[0], divideUp(shape[1], 2), shape[2]}; }

  WARPLENS_HD void operator()(Index pair) const {
    const Shape place = voxelAt(pair, pairs());
    const Index y = 2 * place[1];
    Face face;
    WARPLENS_UNROLL
    for (int step = 0; step < side; ++step) {
      face.columns[step] = std::clamp<Index>(place[0] + step - Radius, 0, shape[0] - 1);
      face.slices[step] = std::clamp<Index>(place[2] + step - Radius, 0, shape[2] - 1) * shape[0] * shape[1];
    }
    const auto shared = read<side - 1>(face, y - Radius + 1);
    const Index first = face.slices[Radius] + y * shape[0] + place[0];
    for (int second = 0; second < 2 && y + second < shape[1]; ++second) {
      const Key median = shared.with(read<1>(face, y - Radius + Index{second} * side)).lowerMedian();
      write(first + second * shape[0], median);
    }
  }

 private:
  template <class Visit>
  WARPLENS_HD void visitType(const Visit& visit) const {
    visitScalar(values.type, [&](auto zero) {
      if constexpr (sizeof(SortKey<decltype(zero)>) == sizeof(Key)) visit(zero);
    });
  }

  template <class T>
  WARPLENS_HD static bool isMissing(T stored) {
    if constexpr (std::is_floating_point_v<T>)
      return FloatBits<T>::of(stored).magnitude() > FloatBits<T>::infiniteMagnitude;
    return false;
  }

  /// Reads `Count` faces from `y` on.
  template <int Count>
  [[nodiscard]] WARPLENS_HD Keys<Count * faceSize> read(const Face& face, Index y) const {
    if constexpr (Count > 1) {
      return read<Count / 2>(face, y).with(read<Count / 2>(face, y + Count / 2));
    } else {
      std::array<Key, faceSize> keys{};
      int present = 0;
      visitType([&](auto zero) {
        const auto* const row =
            values.typed<decltype(zero)>() + std::clamp<Index>(y, 0, shape[1] - 1) * shape[0];
        WARPLENS_UNROLL
        for (int i = 0; i < side * side; ++i) {
          const auto stored = row[face.slices[i / side] + face.columns[i % side]];
          keys[i] = isMissing(stored) ? missing : static_cast<Key>(toSortKey(stored));
          present += isMissing(stored) ? 0 : 1;
        }
      });
      return {network::sorted(keys), present};
    }
  }

  WARPLENS_HD void write(Index voxel, Key median) const {
    visitType([&](auto zero) {
      using T = decltype(zero);
      const T own = values.typed<T>()[voxel];
      static_cast<T*>(out)[voxel] = isMissing(own) ? own : fromSortKey<T>(median);
    });
  }
};

}  // namespace warplens::filtering
