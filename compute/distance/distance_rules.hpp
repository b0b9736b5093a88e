// The distance transform, an axis at a time. Along y and z, a voxel's square becomes the least, over its
// line, of another voxel's square plus the squared gap to it. That other voxel is its source.
#pragma once

#include "compute/core/batch.hpp"
#include "compute/distance/metric.hpp"
#include "compute/masks/bit_mask.hpp"

namespace warplens::distances {

using segmenting::MaskView;
using segmenting::Word;
using segmenting::wordBits;

WARPLENS_HD inline int leadingZeros(Word bits) {
#ifdef __CUDA_ARCH__
  return __clzll(static_cast<long long>(bits));
#else
  return std::countl_zero(bits);
#endif
}

WARPLENS_HD inline RowBits bitsOfBatch(const Word* words, Index batch) {
  return reinterpret_cast<const std::uint8_t*>(words)[batch];
}

/// The squares to the nearest site in the same row, for a batch of voxels.
struct MeasureRows {
  MaskView sites;
  Shape shape;
  Metric metric;
  float* squares;

  WARPLENS_HD void operator()(Index batch) const {
    const Index first = batch * batchSize;
    const RowBits own = bitsOfBatch(sites.words, batch);
    Index x = first % shape[0];
    RowBits rowEnds = 0;
    Batch<float> found;

    float gap = gapBefore(first, x);
    WARPLENS_UNROLL
    for (int i = 0; i < batchSize; ++i) {
      found[i] = hasRow(own, i) ? 0 : gap;
      gap = found[i] + 1;
      if (++x < shape[0]) continue;
      x = 0;
      gap = floatInfinity;
      rowEnds |= 1U << i;
    }

    gap = gapAfter(first + batchSize - 1, x == 0 ? 0 : shape[0] - x);
    WARPLENS_UNROLL
    for (int i = batchSize - 1; i >= 0; --i) {
      const float nearest = hasRow(rowEnds, i) ? found[i] : lesser(found[i], gap);
      found[i] = metric.along(0, nearest);
      gap = nearest + 1;
    }
    storePacket(squares, batch, voxelCount(shape), found);
  }

  /// These look no further than `most` voxels.
  [[nodiscard]] WARPLENS_HD float gapBefore(Index voxel, Index most) const {
    for (Index passed = 0; passed < most; passed += wordBits) {
      const Word bits = sites.from(voxel - passed - wordBits);
      if (bits != 0) return gapIfWithin(passed + 1 + leadingZeros(bits), most);
    }
    return floatInfinity;
  }

  [[nodiscard]] WARPLENS_HD float gapAfter(Index voxel, Index most) const {
    for (Index passed = 0; passed < most; passed += wordBits) {
      const Word bits = sites.from(voxel + passed + 1);
      if (bits != 0) return gapIfWithin(passed + 1 + lowestBit(bits), most);
    }
    return floatInfinity;
  }

  WARPLENS_HD static float gapIfWithin(Index gap, Index most) {
    return gap <= most ? static_cast<float>(gap) : floatInfinity;
  }
};

/// The sources of every 2^`shift`th voxel of each line. Sources never go backward along a line, so these
/// bound the search of every voxel between them.
struct Landmarks {
  int* sources = nullptr;
  int shift = 0;
  int perLine = 0;
};

/// The lines along y or z. Work on them is laid out as the voxels are, so that neighbouring threads read
/// neighbouring voxels.
struct Lines {
  /// One of the pieces into which each line is cut.
  struct Piece {
    Index slab;
    Index line;
    int number;
  };

  const float* squares;
  Index stride;
  int length;
  float weight;
  /// May have no sources.
  Landmarks landmarks;

  [[nodiscard]] WARPLENS_HD Piece pieceAt(Index i, int perLine) const {
    const Index layer = i / stride;
    const Index slab = layer / perLine;
    return {slab, i - layer * stride, static_cast<int>(layer - slab * perLine)};
  }

  [[nodiscard]] WARPLENS_HD Index startOf(const Piece& piece) const {
    return piece.slab * length * stride + piece.line;
  }

  [[nodiscard]] WARPLENS_HD Span sourcesOf(const Piece& piece, int place) const {
    if (landmarks.sources == nullptr) return {0, length - 1};
    const int before = place >> landmarks.shift;
    const int* source = landmarks.sources + (piece.slab * landmarks.perLine + before) * stride + piece.line;
    const int next = before + 1 < landmarks.perLine ? source[stride] : length - 1;
    // Rounding can swap two sources that are as good as each other.
    return {std::min(*source, next), std::max(*source, next)};
  }

  [[nodiscard]] WARPLENS_HD float cost(float gap) const { return weight * (gap * gap); }
};

struct FindLandmarks {
  Lines lines;
  Landmarks finer;

  WARPLENS_HD void operator()(Index i) const {
    const Lines::Piece piece = lines.pieceAt(i, finer.perLine);
    const float* line = lines.squares + lines.startOf(piece);
    const int place = piece.number << finer.shift;
    const Span span = lines.sourcesOf(piece, place);
    const int start = std::min(std::max(place, span.first), span.last);
    float least = floatInfinity;
    int source = start;
    const auto consider = [&](int other) {
      const float cost = lines.cost(static_cast<float>(other - place));
      if (other < span.first || other > span.last || cost >= least) return false;
      if (const float square = line[other * lines.stride] + cost; square < least) {
        least = square;
        source = other;
      }
      return true;
    };
    for (int step = 0, open = 1; open != 0; ++step)
      open = static_cast<int>(consider(start - step)) | static_cast<int>(consider(start + step + 1));
    finer.sources[i] = source;
  }
};

/// Takes a batch of voxels that follow each other on a line, and searches outward from it. A source that is
/// no better for the near end of the batch is no better for the rest.
struct MeasureLines {
  Lines lines;
  float* squares;

  WARPLENS_HD void operator()(Index i) const {
    const Lines::Piece piece = lines.pieceAt(i, static_cast<int>(batchesOf(lines.length)));
    const Index start = lines.startOf(piece);
    const int first = piece.number * batchSize;
    const int last = first + batchSize - 1;
    const Span span = lines.sourcesOf(piece, first);
    const auto squareAt = [&](int place) { return lines.squares[start + place * lines.stride]; };

    Batch<float> least = mapBatch(Batch<float>{}, [](float) { return floatInfinity; });
    WARPLENS_UNROLL_ON_BOTH
    for (int j = 0; j < batchSize; ++j)
      offer(first + j < lines.length ? squareAt(first + j) : floatInfinity, j, least);

    const auto mayImprove = [&](int gap, float square) {
      return lines.cost(static_cast<float>(gap)) < square;
    };
    for (int at = std::min(first - 1, span.last); at >= span.first && mayImprove(first - at, least[0]); --at)
      offer(squareAt(at), at - first, least);
    for (int at = std::max(last + 1, span.first);
         at <= span.last && mayImprove(at - last, least[batchSize - 1]); ++at) {
      offer(squareAt(at), at - first, least);
    }

    WARPLENS_UNROLL
    for (int j = 0; j < batchSize; ++j) {
      if (first + j < lines.length) squares[start + (first + j) * lines.stride] = least[j];
    }
  }

  /// `place` counts from the batch's first voxel.
  WARPLENS_HD void offer(float square, int place, Batch<float>& least) const {
    WARPLENS_LANES
    for (int j = 0; j < batchSize; ++j)
      least[j] = lesser(least[j], square + lines.cost(static_cast<float>(place) - static_cast<float>(j)));
  }
};

struct ClearOutside {
  const Word* within;
  Index size;
  float* squares;

  WARPLENS_HD void operator()(Index batch) const {
    const RowBits kept = bitsOfBatch(within, batch);
    if (kept == allRows) return;
    Batch<float> values = loadPacket(squares, batch, size);
    WARPLENS_UNROLL
    for (int i = 0; i < batchSize; ++i) values[i] = hasRow(kept, i) ? values[i] : 0;
    storePacket(squares, batch, size, values);
  }
};

/// The roots are all finite, so that they can be subtracted.
struct TakeRoots {
  float factor;
  Index size;
  float* squares;

  WARPLENS_HD void operator()(Index batch) const {
    Batch<float> values = loadPacket(squares, batch, size);
    WARPLENS_LANES
    for (int i = 0; i < batchSize; ++i)
      values[i] = factor * sqrtf(lesser(values[i], std::numeric_limits<float>::max()));
    storePacket(squares, batch, size, values);
  }
};

}  // namespace warplens::distances
