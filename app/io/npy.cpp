#include "app/io/npy.hpp"

#include <arrow/buffer.h>
#include <arrow/util/float16.h>

#include <algorithm>
#include <charconv>
#include <format>
#include <map>

#include "app/io/stream.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/core/error.hpp"
#include "compute/core/format.hpp"

namespace warplens::io {
namespace {

constexpr const char* damagedHeader = "the NumPy header is damaged";

/// By NumPy's codes. Truth values and half floats are read as integers of their size.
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

Array widenHalves(const Buffer<std::uint16_t>& halves) {
  const auto floats = hostBuffer<float>(halves.size());
  std::transform(halves.data(), halves.data() + halves.size(), floats.data(),
                 [](std::uint16_t bits) { return arrow::util::Float16::FromBits(bits).ToFloat(); });
  return Array(floats);
}

/// A new array whose element i is element `source(i)`.
template <class Source>
Array rearranged(const Executor& executor, const Array& array, Index size, const Source& source) {
  return visitScalar(array.type(), [&]<class T>(T) {
    const auto to = hostBuffer<T>(size);
    cpu::forChunks(executor, size, cpu::chunkSize,
                   [&, from = array.view().typed<T>()](Index begin, Index end) {
                     for (Index i = begin; i < end; ++i) to.data()[i] = from[source(i)];
                   });
    return Array(to);
  });
}

Volume toVolume(const Executor& executor, const NpyHeader& header, const Array& values) {
  const Shape shape{header.sizes[2], header.sizes[1], header.sizes[0]};
  if (!header.fortranOrder) return {.shape = shape, .values = values};
  return {.shape = shape, .values = rearranged(executor, values, values.size(), [&](Index i) {
                            const auto [x, y, z] = voxelAt(i, shape);
                            return z + shape[2] * (y + shape[1] * x);
                          })};
}

struct TableLayout {
  Index rows = 0;
  Index columns = 1;
  bool columnsAreContiguous = true;
};

TableLayout tableLayout(const NpyHeader& header, bool transpose) {
  if (header.sizes.size() == 1) return {header.sizes[0]};
  const TableLayout layout{header.sizes[transpose ? 1 : 0], header.sizes[transpose ? 0 : 1],
                           header.fortranOrder != transpose};
  if (layout.columns > maxColumns) {
    throw ParameterError("transpose",
                         std::format("the table would have {}, and the limit is {}; if its rows are meant as "
                                     "columns, {} it",
                                     formatCount(layout.columns, "column"), formatCount(maxColumns),
                                     transpose ? "do not transpose" : "transpose"));
  }
  return layout;
}

Table toTable(const Executor& executor, const TableLayout& layout, const Array& values, ColumnKind kind) {
  Table table;
  for (Index column = 0; column < layout.columns; ++column) {
    const auto source = [&](Index row) {
      return layout.columnsAreContiguous ? column * layout.rows + row : row * layout.columns + column;
    };
    table.columns.push_back(
        {.name = defaultColumnName(column),
         .values = layout.columns == 1 ? values : rearranged(executor, values, layout.rows, source),
         .kind = kind});
  }
  return table;
}

}  // namespace

Contents readNpy(const Executor& executor, const std::filesystem::path& path, const ReadOptions& options) {
  const auto input = openInput(path);
  const NpyHeader header = readNpyHeader(*input);
  if (header.sizes.empty() || header.sizes.size() > 3) {
    throw Error(
        std::format("the array has {} dimensions; a table has 1 or 2, and a volume 3", header.sizes.size()));
  }
  const ScalarType type = storedTypes().at(header.typeCode);
  const Index bytes = checkedByteCount(header.sizes, type, path, false);
  if (bytes == 0) throw Error("the array is empty");
  const bool isVolume = header.sizes.size() == 3;
  const TableLayout layout = isVolume ? TableLayout{} : tableLayout(header, options.transpose);

  const Buffer<std::byte> stored = readNumbers(executor, *input, bytes, type, header.bigEndian);
  const Array values =
      header.typeCode == "f2" ? widenHalves(stored.as<std::uint16_t>()) : Array(type, stored);
  if (isVolume) return {toVolume(executor, header, values)};
  Table table =
      toTable(executor, layout, values, header.typeCode == "b1" ? ColumnKind::boolean : ColumnKind::number);
  table.transposed = options.transpose && header.sizes.size() == 2;
  constexpr Index manyColumns = 200;
  if (options.transpose || layout.columns <= std::max(manyColumns, layout.rows)) return {std::move(table)};
  return {std::move(table),
          {{std::format("it has {} and only {}; if its rows are meant as columns, transpose it",
                        formatCount(layout.columns, "column"), formatCount(layout.rows, "row")),
            "transpose"}}};
}

}  // namespace warplens::io
