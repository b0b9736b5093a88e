#include "app/io/arrays/npy.hpp"

#include <arrow/buffer.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "app/io/arrays/array.hpp"
#include "app/io/stream.hpp"
#include "base/error.hpp"

namespace warplens::io {
namespace {

constexpr const char* damagedHeader = "the NumPy header is damaged";

/// The keys are NumPy's type codes. Booleans and half floats are read as integers of their size.
const std::map<std::string_view, ScalarType>& storedTypes() {
  using enum ScalarType;
  static const std::map<std::string_view, ScalarType> types{
      {"i1", int8},   {"i2", int16},  {"i4", int32},   {"i8", int64},   {"u1", uint8}, {"u2", uint16},
      {"u4", uint32}, {"u8", uint64}, {"f4", float32}, {"f8", float64}, {"b1", uint8}, {"f2", uint16}};
  return types;
}

struct NpyHeader {
  std::string typeCode;
  bool bigEndian = false;
  bool fortranOrder = false;
  std::vector<Index> sizes;
};

/// What follows a key in the Python dictionary that is the header.
std::string_view valueOf(std::string_view dictionary, std::string_view key) {
  const std::size_t colon = dictionary.find(':', dictionary.find(key));
  const std::size_t start = dictionary.find_first_not_of(": ", colon);
  if (start == std::string_view::npos) throw Error(damagedHeader);
  return dictionary.substr(start);
}

std::vector<Index> parseSizes(std::string_view tuple) {
  tuple = tuple.substr(0, tuple.find(')'));
  std::vector<Index> sizes;
  for (std::size_t at = 0; (at = tuple.find_first_not_of("(, L", at)) != std::string_view::npos;) {
    const auto [end, error] = std::from_chars(tuple.begin() + at, tuple.end(), sizes.emplace_back());
    if (error != std::errc{}) throw Error(damagedHeader);
    at = end - tuple.begin();
  }
  return sizes;
}

NpyHeader readNpyHeader(arrow::io::InputStream& input) {
  constexpr std::uint32_t longestHeader = 1 << 20;
  const std::string start = orThrow(input.Read(8))->ToString();
  if (start.size() < 8 || !start.starts_with(npyMagic)) throw Error("this is not a NumPy array file");
  std::uint32_t length = 0;
  orThrow(input.Read(start[npyMagic.size()] == 1 ? 2 : 4, &length));
  const std::string dictionary = orThrow(input.Read(std::min(length, longestHeader)))->ToString();

  const std::string_view type = valueOf(dictionary, "descr");
  if (type.size() < 5 || !storedTypes().contains(type.substr(2, 2)) || type[4] != type[0]) {
    throw Error("the array holds records, text, objects or other values that are not plain numbers");
  }
  return {std::string(type.substr(2, 2)), type[1] == '>',
          valueOf(dictionary, "fortran_order").starts_with("True"), parseSizes(valueOf(dictionary, "shape"))};
}

}  // namespace

Dataset readNpy(Reading& reading) {
  const auto input = openInput(reading.path);
  const NpyHeader header = readNpyHeader(*input);
  if (header.sizes.empty()) throw Error("it holds a single number, not an array");
  const ScalarType type = storedTypes().at(header.typeCode);
  const bool holdsHalves = header.typeCode == "f2";
  if (header.sizes.size() > 2) {
    Scan scan{dimensionsOfArray(header.sizes, reading.options), type, holdsHalves};
    if (header.fortranOrder) std::ranges::reverse(scan.dimensions);
    return takeVoxels(reading, scan, input, header.bigEndian);
  }

  const bool isPlanar = header.sizes.size() == 2;
  const bool byRows = isPlanar && !header.fortranOrder;
  const Index columns = isPlanar ? header.sizes[1] : 1;
  const Index lines = byRows ? header.sizes[0] : columns;
  const Index length = byRows ? columns : header.sizes[0];
  const Index size = sizeOf(type);
  const Payload payload(reading.executor, input, checkedProduct(std::array{lines, length, size}), type,
                        header.bigEndian);
  const auto read = [&](Index first, Index count, Index from, Index width, std::byte* to) {
    payload.read((first * length + from) * size, count * width * size, to);
  };
  return takeColumns(reading, {lines, length, byRows, isPlanar, type, holdsHalves, header.typeCode == "b1",
                               read, payload.isSeekable() ? &payload : nullptr});
}

}  // namespace warplens::io
