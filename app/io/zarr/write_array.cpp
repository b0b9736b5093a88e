#include "app/io/zarr/write_array.hpp"

#include <atomic>

#include "app/io/basics/replace_file.hpp"
#include "app/io/funnel.hpp"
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

/// Samples are this rank's consecutive elements of a chunk along one dimension.
struct Samples {
  /// The first sample has this index in the chunk.
  Index first = 0;
  /// The offsets locate the samples in the slab's memory.
  std::vector<Index> offsets;
};

/// One of the dimensions of space, as the array has it.
struct Resampling {
  std::size_t dimension = 0;
  Index size = 1;
  Index chunkSize = 1;
  Index sizeInVolume = 1;
  Index stepInVolume = 0;
  /// These are the volume's indices that this rank has.
  Range held;

  [[nodiscard]] Index chunks() const { return divideUp(size, chunkSize); }

  [[nodiscard]] Samples samplesOf(Index chunk) const {
    Samples samples;
    for (Index i = chunk * chunkSize; i < std::min(size, (chunk + 1) * chunkSize); ++i) {
      const Index inVolume = (2 * i + 1) * sizeInVolume / (2 * size);
      if (inVolume < held.begin) ++samples.first;
      if (held.contains(inVolume)) samples.offsets.push_back((inVolume - held.begin) * stepInVolume);
    }
    return samples;
  }
};

/// Gives the slowest first. With only two dimensions of space, the first is of size 1.
std::array<Resampling, 3> resamplingsOf(const NewArray& array, const ArrayLayout& layout, const Shape& shape,
                                        Range slices) {
  const std::array held{Range{0, shape[0]}, Range{0, shape[1]}, slices};
  const Shape steps{1, shape[0], shape[0] * shape[1]};
  std::array<Resampling, 3> all{Resampling{.held = slices.within({0, 1})}};
  for (std::size_t i = array.axes.size(), next = 3; i-- > 0;) {
    if (const auto axis = static_cast<std::size_t>(array.axes[i]); array.axes[i] <= Axis::z) {
      all.at(--next) = {
          i, layout.shape[i], layout.chunkShape[i], shape.at(axis), steps.at(axis), held.at(axis)};
    }
  }
  return all;
}

Shape gridOf(const std::array<Resampling, 3>& along) {
  return {along[0].chunks(), along[1].chunks(), along[2].chunks()};
}

/// What other ranks have is left 0.
Buffer<std::byte> sampleChunk(const Array& values, const std::array<Resampling, 3>& along,
                              const Shape& place) {
  const auto& [slow, middle, fast] = along;
  const Index width = sizeOf(values.type());
  const auto chunk =
      Executor(Device::cpu).filled<std::byte>(slow.chunkSize * middle.chunkSize * fast.chunkSize * width);
  const Samples planes = slow.samplesOf(place[0]);
  const Samples rows = middle.samplesOf(place[1]);
  const Samples columns = fast.samplesOf(place[2]);
  visitScalar(values.type(), [&]<class T>(T) {
    T* const elements = chunk.as<T>().data() + columns.first;
    for (Index plane = 0; plane < std::ssize(planes.offsets); ++plane) {
      for (Index row = 0; row < std::ssize(rows.offsets); ++row) {
        const T* from = values.view().typed<T>() + planes.offsets[plane] + rows.offsets[row];
        const Index start =
            ((planes.first + plane) * along[1].chunkSize + rows.first + row) * along[2].chunkSize;
        std::ranges::transform(columns.offsets, elements + start,
                               [from](Index column) { return from[column]; });
      }
    }
  });
  return chunk;
}

/// A part is one rank's share of a chunk, without the zeros at either end.
struct ChunkPart {
  Index offset = 0;
  std::vector<std::byte> bytes;

  static ChunkPart of(const Buffer<std::byte>& chunk) {
    const auto isSet = [](std::byte one) { return one != std::byte{}; };
    std::byte* const begin = std::find_if(chunk.data(), chunk.data() + chunk.size(), isSet);
    std::byte* end = chunk.data() + chunk.size();
    while (end != begin && !isSet(end[-1])) --end;
    return {begin - chunk.data(), {begin, end}};
  }

  void addTo(const Buffer<std::byte>& chunk) const {
    const std::span place(chunk.data() + offset, bytes.size());
    std::ranges::transform(bytes, place, place.begin(), std::bit_or());
  }

  auto members() { return std::tie(offset, bytes); }
};

/// Gives the first rank the parts that each other has of some chunks.
std::vector<std::vector<ChunkPart>> sendPartsToFirst(const Executor& executor, const Array& values,
                                                     const std::array<Resampling, 3>& along, Range chunks) {
  const Shards& shards = executor.shards();
  std::vector<std::vector<ChunkPart>> outgoing(shards.count());
  std::vector<ChunkPart>& parts = outgoing.front();
  if (!shards.isFirst()) parts.resize(chunks.size());
  cpu::forChunks(executor, std::ssize(parts), 1, [&](Index i, Index /*end*/) {
    const Shape place = voxelAt(chunks.begin + i, gridOf(along));
    bool hasSome = true;
    for (std::size_t axis = 0; axis < 3; ++axis)
      hasSome &= !along.at(axis).samplesOf(place.at(axis)).offsets.empty();
    if (hasSome) parts[i] = ChunkPart::of(sampleChunk(values, along, place));
  });
  return shards.allToAll(std::move(outgoing));
}

void writeChunk(const Executor& executor, const std::filesystem::path& file, const Buffer<std::byte>& chunk,
                Index width) {
  if (std::all_of(chunk.data(), chunk.data() + chunk.size(),
                  [](std::byte one) { return one == std::byte{}; }))
    return;  // This is the fill value.
  const Buffer<std::byte> packed = packChunk(chunk, width);
  create_directories(file.parent_path());
  const auto output = openOutput(executor, file);
  orThrow(output->Write(packed.data(), packed.size()));
  orThrow(output->Close());
}

}  // namespace

void writeArray(const Executor& executor, const std::filesystem::path& folder, const NewArray& array,
                const Volume& volume) {
  const ArrayLayout layout = planLayout(folder, array, volume);
  const Shards& shards = executor.shards();
  if (shards.isFirst()) {
    create_directory(folder);
    writeJson(folder / (array.version == 2 ? ".zarray" : "zarr.json"),
              array.version == 2 ? describeVersion2(layout) : describeVersion3(layout, array.names));
  }

  const std::array<Resampling, 3> along =
      resamplingsOf(array, layout, volume.shape, shards.slabOf(volume.shape).slices);
  const Index total = voxelCount(gridOf(along));
  const Index width = sizeOf(layout.type);
  std::atomic<Index> done = 0;
  for (const Range chunks : piecesForFirst(shards, total, checkedProduct(layout.chunkShape) * width)) {
    const auto parts = sendPartsToFirst(executor, volume.values, along, shards.broadcast(chunks));
    cpu::forChunks(executor, chunks.size(), 1, [&](Index i, Index /*end*/) {
      executor.report("Writing", done++, total);
      const Shape inSpace = voxelAt(chunks.begin + i, gridOf(along));
      const Buffer<std::byte> chunk = sampleChunk(volume.values, along, inSpace);
      for (int other = 1; other < shards.count(); ++other) parts[other][i].addTo(chunk);
      Sizes place;
      for (const Axis axis : array.axes) place.push_back(axis == Axis::frame ? array.frame : 0);
      for (std::size_t axis = 0; axis < 3; ++axis) place[along.at(axis).dimension] += inSpace.at(axis);
      writeChunk(executor, folder / layout.fileName(place), chunk, width);
    });
  }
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
