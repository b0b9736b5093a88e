#include "app/io/volumes/lattice.hpp"

#include <atomic>
#include <format>

#include "app/io/stream.hpp"
#include "base/error.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/core/host_memory.hpp"

namespace warplens::io {
namespace {

/// Three nested loops visit a lattice in the file's order of axes, with strides in elements. The third goes
/// from plane to plane.
struct StridedLayout {
  struct Loop {
    Index count = 1;
    Index inFile = 0;
    Index inVolume = 0;
  };

  Index start = 0;
  std::array<Loop, 3> loops;

  static StridedLayout over(const Scan& scan, Lattice lattice) {
    const Shape inVolume{1, lattice.shape[0], lattice.shape[0] * lattice.shape[1]};
    StridedLayout layout;
    Index step = 1;
    for (std::size_t loop = 0; const Dimension& dimension : scan.dimensions) {
      if (isSpatial(dimension)) {
        const auto axis = static_cast<std::size_t>(dimension.axis);
        layout.start += lattice.first.at(axis) * step;
        layout.loops.at(loop++) = {lattice.shape.at(axis), lattice.stride.at(axis) * step, inVolume.at(axis)};
      } else {
        Index& index = dimension.axis == Axis::channel ? lattice.channel : lattice.frame;
        layout.start += index % dimension.size * step;
        index /= dimension.size;
      }
      step *= dimension.size;
    }
    return layout;
  }

  /// Tells whether that many planes, of `planeSize` elements, lie in the file as they do in the volume.
  [[nodiscard]] bool isVerbatim(Index planes, Index planeSize) const {
    return loops[0].inVolume == 1 && loops[1].inVolume == loops[0].count &&
           loops[0].count * loops[1].count == planeSize && (planes == 1 || loops[2].inFile == planeSize);
  }

  template <class T>
  void copy(const T* from, T* to, Index planes) const {
    const auto& [inner, middle, outer] = loops;
    for (Index row = 0; row < middle.count; ++row) {
      for (Index plane = 0; plane < planes; ++plane) {
        const T* source = from + plane * outer.inFile + row * middle.inFile;
        T* target = to + plane * outer.inVolume + row * middle.inVolume;
        for (Index i = 0; i < inner.count; ++i) target[i * inner.inVolume] = source[i * inner.inFile];
      }
    }
  }
};

}  // namespace

Buffer<std::byte> allocateVoxels(Index bytes, bool isProvedByFile) {
  try {
    return isProvedByFile ? roomForInput(bytes) : hostBuffer<std::byte>(bytes);
  } catch (const Error& error) {
    throw ParameterError("stride", std::format("{}; read a part of it, or take a stride", error.what()));
  }
}

Buffer<std::byte> fetchLattice(const Executor& executor, const Scan& scan, const Planes& planes,
                               const Lattice& lattice) {
  const StridedLayout layout = StridedLayout::over(scan, lattice);
  const StridedLayout::Loop& across = layout.loops[2];
  const Index width = sizeOf(scan.type);
  const Index planeSize = scan.planeBytes() / width;
  const Index planesApart = across.inFile / planeSize;
  const Index bytes = voxelCount(lattice.shape) * width;
  if (planes.bare != nullptr && layout.isVerbatim(across.count, planeSize)) {
    if (const auto mapped = planes.bare->mapIfLarge(layout.start * width, bytes)) return *mapped;
  }
  const auto voxels = allocateVoxels(bytes, planes.bare != nullptr);

  std::atomic<Index> done = 0;
  const auto fetch = [&](Index begin, Index end) {
    executor.report("Reading", done.fetch_add(end - begin), across.count);
    const Index first = layout.start / planeSize + begin * planesApart;
    const Index count = (end - begin - 1) * planesApart + 1;
    std::byte* const to = voxels.data() + begin * across.inVolume * width;
    if (layout.isVerbatim(end - begin, planeSize)) {
      planes.read(first, count, to);
      return;
    }
    const auto stored = hostBuffer<std::byte>(count * scan.planeBytes());
    planes.read(first, count, stored.data());
    visitScalar(scan.type, [&]<class T>(T) {
      layout.copy(stored.as<T>().data() + layout.start % planeSize, reinterpret_cast<T*>(to), end - begin);
    });
  };
  const Index batch = std::max<Index>(1, planes.batch / planesApart);
  if (planes.inParallel) {
    cpu::forChunks(executor, across.count, batch, fetch);
  } else {
    for (Index begin = 0; begin < across.count; begin += batch)
      fetch(begin, std::min(across.count, begin + batch));
  }
  return voxels;
}

}  // namespace warplens::io
