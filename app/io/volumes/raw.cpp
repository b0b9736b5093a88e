#include "app/io/volumes/raw.hpp"

#include <format>
#include <regex>

#include "app/io/basics/names.hpp"
#include "app/io/stream.hpp"
#include "app/io/volumes/scan.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "base/words.hpp"

namespace warplens::io {
namespace {

/// "foot_256x256x178", "rock 500_500_200"
std::optional<Shape> shapeInName(const std::string& name) {
  static const std::regex three(R"((?:^|\D)(\d{1,6})(?:x|×)(\d{1,6})(?:x|×)(\d{1,6})(?!\d))");
  static const std::regex loose(R"((?:^|[^a-z\d])(\d{2,6})[-_ ](\d{2,6})[-_ ](\d{1,6})(?![a-z\d]))");
  std::smatch match;
  if (!std::regex_search(name, match, three) && !std::regex_search(name, match, loose)) return std::nullopt;
  const Shape shape{std::stoi(match[1]), std::stoi(match[2]), std::stoi(match[3])};
  return voxelCount(shape) > 0 ? std::optional(shape) : std::nullopt;
}

/// "uint16", "u16", "f32", "float"
std::optional<ScalarType> typeInName(const std::string& name) {
  static const std::regex typed(
      "(?:^|[^a-z])(?:(uint|u|int|i|float|f)(8|16|32|64)|float|double|uchar|ushort)(?!\\d)");
  std::smatch match;
  if (!std::regex_search(name, match, typed)) return std::nullopt;
  if (match[1].matched) {
    static const std::map<char, std::string> kinds{{'u', "uint"}, {'i', "int"}, {'f', "float"}};
    return scalarTypeNamed(kinds.at(*match[1].first) + match[2].str());
  }
  if (match.str().ends_with("float")) return ScalarType::float32;
  if (match.str().ends_with("double")) return ScalarType::float64;
  return match.str().ends_with("uchar") ? ScalarType::uint8 : ScalarType::uint16;
}

constexpr std::array likelyTypes{ScalarType::uint8, ScalarType::uint16, ScalarType::float32,
                                 ScalarType::float64};

/// A cube, else square slices of a usual side with about as many of them.
std::optional<Shape> shapeOfCount(Index voxels, bool onlyCube) {
  const Index side = std::llround(std::cbrt(voxels));
  if (side * side * side == voxels) return Shape{side, side, side};
  for (Index square = 4096; square >= 16 && !onlyCube; square /= 2) {
    const Index slices = voxels / (square * square);
    if (slices * square * square == voxels && slices * 8 >= square) return Shape{square, square, slices};
  }
  return std::nullopt;
}

/// Completes a layout so that it fills `bytes`, if that can be done.
RawLayout fitted(RawLayout layout, Index bytes) {
  for (const bool onlyCube : {true, false}) {
    for (const ScalarType likely : likelyTypes) {
      const ScalarType type = layout.type.value_or(likely);
      const auto shape = layout.shape ? layout.shape : shapeOfCount(bytes / sizeOf(type), onlyCube);
      if (!shape || checkedProduct(std::array{(*shape)[0], (*shape)[1], (*shape)[2], sizeOf(type)}) != bytes)
        continue;
      layout.shape = shape;
      layout.type = type;
      return layout;
    }
  }
  return layout;
}

std::string spellShape(const Shape& shape) {
  return std::format("{},{},{}", shape[0], shape[1], shape[2]);
}

Scan chooseRawLayout(Reading& reading, Index bytes) {
  const std::string name = inLowerCase(reading.path.filename());
  const RawLayout& given = reading.options.raw;
  const RawLayout stated{given.shape ? given.shape : shapeInName(name),
                         given.type ? given.type : typeInName(name)};
  const RawLayout guess = fitted(stated, bytes);
  if (!guess.shape) {
    throw ParameterError("raw-shape", std::format("its {} do not say what shape they have; give the shape "
                                                  "and the type of its voxels",
                                                  formatCount(bytes, "byte")));
  }
  const Shape shape = *guess.shape;
  const ScalarType type = guess.type.value_or(ScalarType::uint8);
  const std::string layout = std::format("{} voxels of {}", formatShape(shape), nameOf(type));
  reading.found.options["raw-shape"] = spellShape(shape);
  reading.found.options["raw-type"] = nameOf(type);
  if (!stated.shape) {
    reading.ask("raw-shape",
                std::format("give the shape and type of its voxels; its size would fit {}", layout),
                spellShape(shape));
  }
  // Bytes are nearly always unsigned, but wider numbers may be anything.
  if (!stated.type && type != ScalarType::uint8) {
    reading.ask("raw-type", std::format("give the type of its voxels; its size would fit {}", layout),
                std::string(nameOf(type)));
  }
  if (stated.shape && (!given.shape || (stated.type && !given.type)))
    reading.notes.push_back({std::format("it was read as {}, going by its name", layout), "raw-shape"});

  Scan scan{dimensionsOf(shape), type};
  const Index spare = bytes - scan.bytes();
  if (spare < 0 || (spare > 0 && !given.offset)) {
    throw ParameterError(
        "raw-shape",
        std::format("{} take {}, but it has {}; mend the shape or the type{}", layout,
                    formatCount(scan.bytes(), "byte"), formatCount(bytes),
                    spare > 0 ? std::format(", or give an offset: {} if the rest is a header", spare) : ""));
  }
  if (spare > 0) {
    reading.notes.push_back(
        {std::format("{} at its end were left out", formatCount(spare, "byte")), "raw-shape"});
  }
  return scan;
}

}  // namespace

Dataset readRaw(Reading& reading) {
  reading.heed({"raw-shape", "raw-type", "raw-endian", "raw-offset"});
  const Index offset = reading.options.raw.offset.value_or(0);
  // The size of a compressed file is known only once it has all been decompressed.
  const auto measured = openInput(reading.path);
  skipBytes(reading.executor, *measured, std::numeric_limits<Index>::max());
  const Index size = orThrow(measured->Tell());
  if (offset >= size)
    throw ParameterError("raw-offset", std::format("it has only {}", formatCount(size, "byte")));

  const Scan scan = chooseRawLayout(reading, size - offset);
  const auto input = openInput(reading.path);
  skipBytes(reading.executor, *input, offset);
  return takeVoxels(reading, scan, input, reading.options.raw.bigEndian);
}

}  // namespace warplens::io
