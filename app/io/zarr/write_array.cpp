#include "app/io/zarr/write_array.hpp"

#include <atomic>

#include "app/io/basics/replace_file.hpp"
#include "app/io/stream.hpp"
#include "compute/backend/cpu.hpp"

namespace warplens::io::zarr {
namespace {

/// A chunk is a few megabytes, which suits both disks and viewers.
ArrayLayout planLayout(const std::filesystem::path& folder, const NewArray& array, const Volume& volume) {
  const Index side = volume.shape[2] == 1 ? 1024 : 128;
  ArrayLayout layout{.folder = folder,
                     .shape = array.shape,
                     .type = volume.values.type(),
                     .hasPrefix = array.version == 3,
                     .separator = '/'};
  for (std::size_t i = 0; i < array.shape.size(); ++i)
    layout.chunkShape.push_back(array.axes[i] <= Axis::z ? std::min(side, array.shape[i]) : 1);
  return layout;
}

Json describeVersion2(const ArrayLayout& layout) {
  return {{"zarr_format", 2},
          {"shape", layout.shape},
          {"chunks", layout.chunkShape},
          {"dtype", typeCodeOf(layout.type)},
          {"fill_value", 0},
          {"order", "C"},
          {"dimension_separator", "/"},
          {"filters", nullptr},
          {"compressor",
           {{"id", "blosc"},
            {"cname", bloscCompressor},
            {"clevel", bloscLevel},
            {"shuffle", 1},
            {"blocksize", 0}}}};
}

Json describeVersion3(const ArrayLayout& layout, const Json& names) {
  const auto extension = [](const char* name, const Json& settings) {
    return Json{{"name", name}, {"configuration", settings}};
  };
  const Json blosc{{"cname", bloscCompressor},
                   {"clevel", bloscLevel},
                   {"shuffle", "shuffle"},
                   {"typesize", sizeOf(layout.type)},
                   {"blocksize", 0}};
  return {{"zarr_format", 3},
          {"node_type", "array"},
          {"shape", layout.shape},
          {"data_type", nameOf(layout.type)},
          {"fill_value", 0},
          {"chunk_grid", extension("regular", {{"chunk_shape", layout.chunkShape}})},
          {"chunk_key_encoding", extension("default", {{"separator", "/"}})},
          {"codecs", Json::array({extension("bytes", {{"endian", "little"}}), extension("blosc", blosc)})},
          {"dimension_names", names},
          {"attributes", Json::object()}};
}

/// One of the dimensions of space, as the array has it.
struct Resampling {
  std::size_t dimension = 0;
  Index size = 1;
  Index chunkSize = 1;
  Index sizeInVolume = 1;
  Index stepInVolume = 0;

  [[nodiscard]] Index chunks() const { return divideUp(size, chunkSize); }

  /// Gives where in the volume's memory the elements of the nth chunk lie, as far as the array reaches.
  [[nodiscard]] std::vector<Index> offsetsOf(Index chunk) const {
    std::vector<Index> offsets;
    for (Index i = chunk * chunkSize; i < std::min(size, (chunk + 1) * chunkSize); ++i)
      offsets.push_back((2 * i + 1) * sizeInVolume / (2 * size) * stepInVolume);
    return offsets;
  }
};

/// Gives the slowest first. With only two dimensions of space, the first is of size 1.
std::array<Resampling, 3> resamplingsOf(const NewArray& array, const ArrayLayout& layout,
                                        const Shape& shape) {
  const Shape steps{1, shape[0], shape[0] * shape[1]};
  std::array<Resampling, 3> all;
  for (std::size_t i = array.axes.size(), next = 3; i-- > 0;) {
    if (const auto axis = static_cast<std::size_t>(array.axes[i]); array.axes[i] <= Axis::z)
      all.at(--next) = {i, layout.shape[i], layout.chunkShape[i], shape.at(axis), steps.at(axis)};
  }
  return all;
}

Buffer<std::byte> sampleChunk(const Array& values, const std::array<Resampling, 3>& along,
                              const Shape& place) {
  const auto& [slow, middle, fast] = along;
  const Index width = sizeOf(values.type());
  const auto chunk =
      Executor(Device::cpu).filled<std::byte>(slow.chunkSize * middle.chunkSize * fast.chunkSize * width);
  const std::vector<Index> planes = slow.offsetsOf(place[0]);
  const std::vector<Index> rows = middle.offsetsOf(place[1]);
  const std::vector<Index> columns = fast.offsetsOf(place[2]);
  visitScalar(values.type(), [&]<class T>(T) {
    T* const elements = chunk.as<T>().data();
    for (Index plane = 0; plane < std::ssize(planes); ++plane) {
      for (Index row = 0; row < std::ssize(rows); ++row) {
        const T* from = values.view().typed<T>() + planes[plane] + rows[row];
        const Index start = (plane * along[1].chunkSize + row) * along[2].chunkSize;
        std::ranges::transform(columns, elements + start, [from](Index column) { return from[column]; });
      }
    }
  });
  return chunk;
}

void writeChunk(const std::filesystem::path& file, const Buffer<std::byte>& chunk, Index width) {
  if (std::all_of(chunk.data(), chunk.data() + chunk.size(),
                  [](std::byte one) { return one == std::byte{}; }))
    return;  // This is the fill value.
  const Buffer<std::byte> packed = packChunk(chunk, width);
  create_directories(file.parent_path());
  const auto output = openOutput(file);
  orThrow(output->Write(packed.data(), packed.size()));
  orThrow(output->Close());
}

}  // namespace

void writeArray(const Executor& executor, const std::filesystem::path& folder, const NewArray& array,
                const Volume& volume) {
  const ArrayLayout layout = planLayout(folder, array, volume);
  create_directory(folder);
  writeJson(folder / (array.version == 2 ? ".zarray" : "zarr.json"),
            array.version == 2 ? describeVersion2(layout) : describeVersion3(layout, array.names));

  const std::array<Resampling, 3> along = resamplingsOf(array, layout, volume.shape);
  const Shape grid{along[0].chunks(), along[1].chunks(), along[2].chunks()};
  std::atomic<Index> done = 0;
  cpu::forChunks(executor, voxelCount(grid), 1, [&](Index number, Index /*end*/) {
    executor.report("Writing", done++, voxelCount(grid));
    const Shape inSpace = voxelAt(number, grid);
    Sizes place;
    for (const Axis axis : array.axes) place.push_back(axis == Axis::frame ? array.frame : 0);
    for (std::size_t i = 0; i < 3; ++i) place[along.at(i).dimension] += inSpace.at(i);
    writeChunk(folder / layout.fileName(place), sampleChunk(volume.values, along, inSpace),
               sizeOf(layout.type));
  });
}

void writeGroup(const std::filesystem::path& folder, int version, const Json& attributes) {
  create_directory(folder);
  if (version == 2) {
    writeJson(folder / ".zgroup", {{"zarr_format", 2}});
    writeJson(folder / ".zattrs", attributes);
    return;
  }
  const std::filesystem::path file = folder / "zarr.json";
  Json group = exists(file) ? readZarrJson(file) : Json{{"zarr_format", 3}, {"node_type", "group"}};
  group["attributes"] = attributes;
  writeJson(file, group);
}

void writeJson(const std::filesystem::path& file, const Json& json) {
  writeText(file, json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace warplens::io::zarr
