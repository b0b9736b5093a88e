#include "app/io/zarr/array_layout.hpp"

#include <arrow/util/float16.h>

#include <charconv>
#include <cstring>
#include <format>
#include <numeric>

#include "app/io/basics/read_options.hpp"
#include "app/io/basics/scan.hpp"
#include "app/io/payload.hpp"
#include "base/error.hpp"
#include "base/words.hpp"

namespace warplens::io::zarr {
namespace {

constexpr std::size_t mostDimensions = 32;

Sizes sizesIn(const Json& list, Index least) {
  const auto isSound = [&](const Json& size) {
    return size.is_number_integer() && size.get<Index>() >= least;
  };
  if (!list.is_array() || list.size() > mostDimensions || !std::ranges::all_of(list, isSound))
    throw Error("its metadata gives impossible sizes");
  return list.get<Sizes>();
}

/// Takes Zarr 3's names, such as "uint16".
void takeType(const std::string& name, const std::string& spelling, ArrayLayout& layout) {
  layout.holdsHalves = name == "float16";
  const std::string stored = layout.holdsHalves ? "uint16" : name;
  const auto type = scalarTypeNamed(stored == "bool" ? "uint8" : stored);
  if (!type) throw Error(std::format("it holds {}, which are not plain numbers", spelling));
  layout.type = *type;
}

/// Turns NumPy's spelling into Zarr 3's.
std::string typeNameOf(std::string_view code) {
  static const std::map<char, std::string_view> kinds{{'i', "int"}, {'u', "uint"}, {'f', "float"}};
  if (code == "|b1") return "bool";
  if (code.size() != 3 || !kinds.contains(code[1])) return {};
  return std::format("{}{}", kinds.at(code[1]), 8 * (code[2] - '0'));
}

double numberIn(const Json& fill) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  if (fill == "NaN") return std::numeric_limits<double>::quiet_NaN();
  if (fill == "Infinity" || fill == "-Infinity") return fill == "Infinity" ? infinity : -infinity;
  return fill.is_boolean() ? static_cast<double>(fill.get<bool>()) : fill.get<double>();
}

void takeFill(const Json& fill, ArrayLayout& layout) {
  const auto store = [&](auto value) { std::memcpy(layout.fill.data(), &value, sizeof(value)); };
  const std::string text = fill.is_string() ? fill.get<std::string>() : "";
  if (fill.is_null()) return;
  if (text.starts_with("0x")) {
    std::uint64_t bits = 0;
    std::from_chars(text.data() + 2, text.data() + text.size(), bits, 16);
    store(bits);
  } else if (layout.holdsHalves) {
    store(arrow::util::Float16::FromDouble(numberIn(fill)).bits());
  } else if (layout.type == ScalarType::float32) {
    store(static_cast<float>(numberIn(fill)));
  } else if (layout.type == ScalarType::float64) {
    store(numberIn(fill));
  } else if (fill.is_number_integer()) {
    store(fill.get<std::uint64_t>());  // Its first bytes are those of any narrower type.
  } else if (std::abs(numberIn(fill)) < 0x1p63) {
    store(static_cast<std::int64_t>(numberIn(fill)));
  }
}

char separatorIn(const Json& settings, const char* key, char usual) {
  const Json separator = settings.value(key, Json());
  if (separator.is_null()) return usual;
  if (separator != "." && separator != "/") throw Error("its metadata gives an unknown separator");
  return separator.get<std::string>().front();
}

void takeVersion2(const Json& array, ArrayLayout& layout) {
  const Json& type = array.at("dtype");
  const std::string code = type.is_string() ? type.get<std::string>() : "records";
  takeType(typeNameOf(code), code, layout);
  layout.bigEndian = code.starts_with('>');
  layout.chunkShape = layout.fileShape = sizesIn(array.at("chunks"), 1);
  if (array.value("order", "C") == "F") std::ranges::reverse(layout.order);
  layout.separator = separatorIn(array, "dimension_separator", '.');
  for (const Json& filter : array.value("filters", Json()))
    appendCodec(layout.codecs, filter.at("id").get<std::string>());
  if (const Json compressor = array.value("compressor", Json()); !compressor.is_null())
    appendCodec(layout.codecs, compressor.at("id").get<std::string>());
}

/// Zarr 3 gives a codec or the like as a name, or as an object with a name and settings.
struct Extension {
  std::string name;
  Json settings;

  explicit Extension(const Json& json)
      : name((json.is_string() ? json : json.at("name")).get<std::string>()),
        settings(json.is_string() ? Json::object() : json.value("configuration", Json::object())) {}
};

void transpose(const Json& permutation, Sizes& order) {
  Sizes next = sizesIn(permutation, 0);
  if (!std::ranges::is_permutation(next, order))
    throw Error("its metadata gives an impossible order of axes");
  for (Index& dimension : next) dimension = order[dimension];
  order = next;
}

void takeCodecs(const Json& list, Sizes& order, bool& bigEndian, ByteCodecs& codecs) {
  for (const Json& entry : list) {
    const Extension codec(entry);
    if (codec.name == "transpose") {
      transpose(codec.settings.at("order"), order);
    } else if (codec.name == "bytes") {
      bigEndian = codec.settings.value("endian", Json()) == "big";
    } else if (codec.name == "sharding_indexed") {
      throw Error("its shards are nested, transposed or packed as a whole, which is not supported");
    } else {
      appendCodec(codecs, codec.name);
    }
  }
}

void takeSharding(const Json& settings, ArrayLayout& layout) {
  layout.chunkShape = sizesIn(settings.at("chunk_shape"), 1);
  ShardIndex& index = layout.shardIndex.emplace();
  index.isAtStart = settings.value("index_location", "end") == "start";
  Sizes noOrder;
  takeCodecs(settings.at("index_codecs"), noOrder, index.bigEndian, index.codecs);
  if (std::ranges::count(index.codecs, ByteCodec::crc32c) != std::ssize(index.codecs))
    throw Error("the index of its shards is compressed, which Zarr does not allow");
  takeCodecs(settings.at("codecs"), layout.order, layout.bigEndian, layout.codecs);
}

void takeVersion3(const Json& array, ArrayLayout& layout) {
  const std::string type = Extension(array.at("data_type")).name;
  takeType(type, type, layout);
  const Extension grid(array.at("chunk_grid"));
  const Extension naming(array.at("chunk_key_encoding"));
  if (grid.name != "regular" || !isOneOf(naming.name, {"default", "v2"}) ||
      !array.value("storage_transformers", Json()).empty())
    throw Error("its chunks are laid out by an extension of Zarr that is not supported");
  layout.chunkShape = layout.fileShape = sizesIn(grid.settings.at("chunk_shape"), 1);
  layout.hasPrefix = naming.name == "default";
  layout.separator = separatorIn(naming.settings, "separator", layout.hasPrefix ? '/' : '.');

  const Json& codecs = array.at("codecs");
  if (const Extension first(codecs.at(0)); codecs.size() == 1 && first.name == "sharding_indexed") {
    takeSharding(first.settings, layout);
  } else {
    takeCodecs(codecs, layout.order, layout.bigEndian, layout.codecs);
  }
}

}  // namespace

ArrayLayout ArrayLayout::of(const ZarrNode& node) {
  if (!node.isArray()) throw Error("it is a group, where an array was expected");
  ArrayLayout layout{.folder = node.folder, .shape = sizesIn(node.array.at("shape"), 0)};
  layout.order.resize(layout.shape.size());
  std::iota(layout.order.begin(), layout.order.end(), 0);
  (node.version == 2 ? takeVersion2 : takeVersion3)(node.array, layout);
  takeFill(node.array.value("fill_value", Json()), layout);

  const auto isMultiple = [](Index whole, Index part) { return whole % part == 0; };
  if (layout.fileShape.size() != layout.shape.size() ||
      !std::ranges::equal(layout.fileShape, layout.chunkShape, isMultiple))
    throw Error("the shape of its chunks does not fit its own");
  // There must be room in an Index for the bytes of any of these, and for those of a shard's index.
  for (const Sizes& sizes : {layout.shape, layout.fileShape})
    std::ignore = checkedProduct(std::array{checkedProduct(sizes), Index{32}});
  return layout;
}

std::string ArrayLayout::fileName(const Sizes& place) const {
  const std::string numbers = joinWith({&separator, 1}, place, [](Index i) { return std::to_string(i); });
  return hasPrefix ? std::format("c{}{}", separator, numbers) : numbers;
}

std::string typeCodeOf(ScalarType type) {
  return std::format("{}{}{}", sizeOf(type) == 1 ? '|' : '<', nameOf(type).front(), sizeOf(type));
}

}  // namespace warplens::io::zarr
