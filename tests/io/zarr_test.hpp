// Makes Zarr folders element by element, as the specification describes them.
#pragma once

#include <arrow/util/compression.h>
#include <nlohmann/json.hpp>

#include <format>
#include <numeric>

#include "base/words.hpp"
#include "tests/io/file_test.hpp"

namespace warplens::test {

/// Calls `visit` with each place in a grid, the last dimension fastest.
template <class Visit>
void forEachPlace(const Indices& sizes, const Visit& visit) {
  const Index count = std::accumulate(sizes.begin(), sizes.end(), Index{1}, std::multiplies{});
  for (Index number = 0; number < count; ++number) {
    Indices place(sizes.size());
    for (Index rest = number, i = std::ssize(sizes); i-- > 0; rest /= sizes[i]) place[i] = rest % sizes[i];
    visit(place);
  }
}

inline std::string withCrc32c(const std::string& bytes) {
  std::uint32_t sum = ~0U;
  for (const unsigned char byte : bytes) {
    sum ^= byte;
    for (int bit = 0; bit < 8; ++bit) sum = (sum >> 1) ^ ((sum & 1) != 0 ? 0x82F63B78 : 0);
  }
  return bytes + bytesOf<std::uint32_t>({~sum});
}

inline std::string compressed(arrow::Compression::type type, const std::string& bytes) {
  std::vector<std::uint8_t> packed(bytes.size() + 1000);
  packed.resize(arrow::util::Codec::Create(type)
                    .ValueOrDie()
                    ->Compress(std::ssize(bytes), reinterpret_cast<const std::uint8_t*>(bytes.data()),
                               std::ssize(packed), packed.data())
                    .ValueOrDie());
  return bytesOf(packed);
}

/// Stairs of uint16, with two channels that are 1,000 apart and two times that are 5,000 apart.
struct ZarrStairs {
  std::string axes = "zyx";
  Indices chunks{2, 2, 2};
  std::function<std::string(const std::string&)> pack = std::identity{};

  [[nodiscard]] Indices shape() const {
    Indices sizes;
    for (const char letter : axes) sizes.push_back(letter >= 'x' ? stairShape.at(letter - 'x') : 2);
    return sizes;
  }

  [[nodiscard]] Indices grid() const {
    Indices sizes = shape();
    std::ranges::transform(sizes, chunks, sizes.begin(), [](Index a, Index b) { return divideUp(a, b); });
    return sizes;
  }

  [[nodiscard]] std::string chunkAt(const Indices& chunk, bool isReversed = false) const {
    static const std::map<char, int> weights{{'x', 1}, {'y', 10}, {'z', 100}, {'c', 1000}, {'t', 5000}};
    std::vector<std::uint16_t> values;
    forEachPlace(isReversed ? Indices(chunks.rbegin(), chunks.rend()) : chunks, [&](Indices place) {
      if (isReversed) std::ranges::reverse(place);
      Index value = 0;
      for (std::size_t i = 0; i < axes.size(); ++i)
        value += (chunk[i] * chunks[i] + place[i]) * weights.at(axes[i]);
      values.push_back(static_cast<std::uint16_t>(value));
    });
    return pack(bytesOf(values));
  }
};

class ZarrFolder : public FileTest {
 protected:
  using Json = nlohmann::json;

  void store(const std::string& name, std::string_view bytes) const {
    create_directories((folder / name).parent_path());
    folder.write(name, bytes);
  }

  [[nodiscard]] Json jsonIn(const std::string& name) const { return Json::parse(folder.read(name)); }

  void patch(const std::string& name, const char* changes) const {
    Json json = jsonIn(name);
    json.merge_patch(Json::parse(changes));
    store(name, json.dump());
  }

  void storeChunks(const std::string& prefix, const ZarrStairs& array, const char* separator,
                   bool isReversed = false) const {
    forEachPlace(array.grid(), [&](const Indices& chunk) {
      store(prefix + joinWith(separator, chunk, [](Index i) { return std::to_string(i); }),
            array.chunkAt(chunk, isReversed));
    });
  }

  void storeVersion2(const std::string& name, const ZarrStairs& array = {},
                     const char* changes = "{}") const {
    store(name + "/.zarray",
          Json{{"zarr_format", 2}, {"shape", array.shape()}, {"chunks", array.chunks}, {"dtype", "<u2"}}
              .dump());
    patch(name + "/.zarray", changes);
    const Json described = jsonIn(name + "/.zarray");
    storeChunks(name + '/', array, described.value("dimension_separator", ".").c_str(),
                described.value("order", "C") == "F");
  }

  void describeVersion3(const std::string& name, const ZarrStairs& array, const std::string& codecs) const {
    const Json described{
        {"zarr_format", 3},
        {"node_type", "array"},
        {"shape", array.shape()},
        {"data_type", "uint16"},
        {"fill_value", 7},
        {"chunk_grid", {{"name", "regular"}, {"configuration", {{"chunk_shape", array.chunks}}}}},
        {"chunk_key_encoding", {{"name", "default"}}},
        {"codecs", Json::parse(codecs)}};
    store(name + "/zarr.json", described.dump());
  }

  /// Voxels are 1 × 2 × 3 µm, and twice that at each further level, whose array is left to the caller.
  void storeImage(const std::string& name, int version, const ZarrStairs& array = {}, int levels = 1) const {
    Json multiscale;
    for (const char letter : array.axes) {
      Json& axis = multiscale["axes"].emplace_back(Json{{"name", std::string(1, letter)}});
      axis["type"] = letter == 'c' ? "channel" : "time";
      if (letter >= 'x') axis["type"] = "space";
      if (letter >= 'x') axis["unit"] = "micrometer";
    }
    for (int level = 0; level < levels; ++level) {
      Json scale{{"type", "scale"}};
      for (const char letter : array.axes)
        scale["scale"].push_back(letter >= 'x' ? (letter - 'w') << level : 1);
      multiscale["datasets"].push_back(
          {{"path", std::format("s{}", level)}, {"coordinateTransformations", Json::array({scale})}});
    }
    Json ome{{"multiscales", Json::array({multiscale})}};
    if (version == 2) {
      store(name + "/.zgroup", R"({"zarr_format": 2})");
      store(name + "/.zattrs", ome.dump());
      storeVersion2(name + "/s0", array);
      return;
    }
    ome["version"] = "0.5";
    store(name + "/zarr.json",
          Json{{"zarr_format", 3}, {"node_type", "group"}, {"attributes", {{"ome", ome}}}}.dump());
    describeVersion3(name + "/s0", array, R"(["bytes"])");
    storeChunks(name + "/s0/c/", array, "/");
  }
};

}  // namespace warplens::test
