#include "compute/backend/transfer.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace warplens {
namespace {

template <class T>
Buffer<T> transfer(const Executor& executor, const Buffer<T>& from, Device device) {
  if (from.device() == device || from.data() == nullptr) return from;
  const bool download = device == Device::cpu;
  Buffer<T> to = download ? hostBuffer<T>(from.size()) : executor.allocate<T>(from.size());

  // It goes in pieces, so that a long copy shows progress and can be stopped.
  constexpr Index step = (Index{32} << 20) / Index{sizeof(T)};
  const bool isLong = from.size() > 4 * step;
  // The driver would copy ordinary memory to its pinned buffers on one thread.
  const bool isStaged = isLong && !download && !executor.isSpilled(to.data());
  const Buffer<std::byte> staging =
      isStaged ? executor.allocateShared(step * Index{sizeof(T)}) : Buffer<std::byte>();
  for (Index done = 0; done < from.size(); done += step) {
    if (isLong) executor.report(download ? "Copying from the GPU" : "Copying to the GPU", done, from.size());
    const Index size = std::min(step, from.size() - done);
    const T* piece = from.data() + done;
    if (isStaged) {
      auto* const pinned = reinterpret_cast<T*>(staging.data());
      executor.copy(pinned, piece, size);
      piece = pinned;
    }
    executor.copy(to.data() + done, piece, size);
  }
  return to;
}

Array transfer(const Executor& executor, const Array& array, Device device) {
  if (array.device() == device) return array;
  return {array.type(), transfer(executor, array.bytes(), device),
          transfer(executor, array.validBits(), device), array.rescale()};
}

Dataset transfer(const Executor& executor, Dataset data, Device device) {
  if (auto* volume = std::get_if<Volume>(&data)) {
    volume->values = transfer(executor, volume->values, device);
  } else if (auto* surface = std::get_if<Surface>(&data)) {
    surface->vertices = transfer(executor, surface->vertices, device);
    surface->triangles = transfer(executor, surface->triangles, device);
  } else {
    for (Column& column : std::get<Table>(data).columns)
      column.values = transfer(executor, column.values, device);
  }
  return data;
}

}  // namespace

Array toDevice(const Executor& executor, const Array& array) {
  return transfer(executor, array, executor.device());
}

Dataset toDevice(const Executor& executor, Dataset data) {
  try {
    return transfer(executor, std::move(data), executor.device());
  } catch (const OutOfMemory&) {
    // The CPU can still read it from its mapped file.
    throw TooLargeForDevice("the data is too large for the GPU, even with the host's memory");
  }
}

Array toHost(const Executor& executor, const Array& array) {
  return transfer(executor, array, Device::cpu);
}

Dataset toHost(const Executor& executor, Dataset data) {
  return transfer(executor, std::move(data), Device::cpu);
}

}  // namespace warplens
