// The index is a FlatBuffer at the end of the file. The field numbers here are those of Arrow's feather.fbs.
#include "app/io/tables/feather_index.hpp"

#include <array>
#include <cstring>
#include <optional>
#include <tuple>
#include <utility>

#include "base/error.hpp"
#include "base/portable.hpp"

namespace warplens::io {
namespace {

void requireOfIndex(bool holds) {
  if (!holds) throw Error("its index is damaged");
}

template <class T>
T numberAtOffset(std::string_view bytes, Index offset) {
  requireOfIndex(offset >= 0 && offset <= std::ssize(bytes) - Index{sizeof(T)});
  T number{};
  std::memcpy(&number, &bytes[offset], sizeof(T));
  return number;
}

/// One table of a FlatBuffer, whose every access is checked.
class FlatTable {
 public:
  /// `pointer` is the place of the offset that leads to it.
  FlatTable(std::string_view bytes, Index pointer) : bytes_(bytes), start_(follow(pointer)) {}

  template <class T>
  [[nodiscard]] T number(int field) const {
    const std::optional<Index> place = placeOf(field);
    return place ? numberAtOffset<T>(bytes_, *place) : T{};
  }

  [[nodiscard]] FlatTable table(int field) const { return {bytes_, requiredPlaceOf(field)}; }

  /// Gives the place of a vector's first element, and their count.
  [[nodiscard]] std::pair<Index, Index> vector(int field, Index elementBytes) const {
    const Index start = follow(requiredPlaceOf(field));
    const Index count = numberAtOffset<std::uint32_t>(bytes_, start);
    requireOfIndex(start + 4 + count * elementBytes <= std::ssize(bytes_));
    return {start + 4, count};
  }

  void checkString(int field, bool isRequired) const {
    if (isRequired || placeOf(field)) std::ignore = vector(field, 1);
  }

 private:
  [[nodiscard]] Index follow(Index pointer) const {
    return pointer + numberAtOffset<std::uint32_t>(bytes_, pointer);
  }

  [[nodiscard]] std::optional<Index> placeOf(int field) const {
    const Index directory = start_ - numberAtOffset<std::int32_t>(bytes_, start_);
    const Index entry = 4 + 2 * Index{field};
    if (entry >= Index{numberAtOffset<std::uint16_t>(bytes_, directory)}) return std::nullopt;
    const Index offset = numberAtOffset<std::uint16_t>(bytes_, directory + entry);
    return offset != 0 ? std::optional(start_ + offset) : std::nullopt;
  }

  [[nodiscard]] Index requiredPlaceOf(int field) const {
    const std::optional<Index> place = placeOf(field);
    requireOfIndex(place.has_value());
    return place.value_or(0);
  }

  std::string_view bytes_;
  Index start_;
};

/// Arrow cuts the validity bits and the offsets of text off the front of an array's bytes.
void checkArray(const FlatTable& array, Index fileBytes, bool isPadded) {
  enum : std::uint8_t { type, encoding, offset, length, nullCount, totalBytes };
  constexpr std::array<Index, 19> bitsOfType{1,  8,  16, 32, 64, 8, 16, 32, 64, 32,
                                             64, 32, 32, 0,  0,  0, 0,  64, 64};
  constexpr std::size_t firstTextType = 11;
  const std::size_t kind = array.number<std::uint8_t>(type);
  const auto [start, count, bytes] =
      std::array{array.number<Index>(offset), array.number<Index>(length), array.number<Index>(totalBytes)};
  requireOfIndex(kind < bitsOfType.size() && bitsOfType.at(kind) > 0 && start >= 0 && bytes >= 0 &&
                 start <= fileBytes - bytes);
  requireOfIndex(count >= 0 && count <= 8 * bytes && array.number<Index>(nullCount) >= 0);
  const auto padded = [&](Index size) { return isPadded ? divideUp(size, 8) * 8 : size; };
  const Index validity = array.number<Index>(nullCount) > 0 ? padded(divideUp(count, 8)) : 0;
  const Index values = kind >= firstTextType ? padded((count + 1) * bitsOfType.at(kind) / 8)
                                             : divideUp(count * bitsOfType.at(kind), 8);
  requireOfIndex(validity + values <= bytes);
}

void checkColumn(const FlatTable& column, Index fileBytes, bool isPadded) {
  enum : std::uint8_t { name, values, kindOfMetadata, metadata };
  enum : std::uint8_t { plain, category, timestamp, date, time };
  column.checkString(name, true);
  checkArray(column.table(values), fileBytes, isPadded);
  const auto kind = column.number<std::uint8_t>(kindOfMetadata);
  requireOfIndex(kind <= time);
  if (kind == plain || kind == date) return;
  const FlatTable about = column.table(metadata);
  if (kind == category) {
    checkArray(about.table(0), fileBytes, isPadded);
    std::ignore = about.number<std::uint8_t>(1);
    constexpr int lastIntegerType = 8;
    const int codes = column.table(values).number<std::uint8_t>(0);
    requireOfIndex(codes > 0 && codes <= lastIntegerType);
    return;
  }
  constexpr int nanoseconds = 3;
  requireOfIndex(about.number<std::uint8_t>(0) <= nanoseconds);
  if (kind == timestamp) about.checkString(1, false);
}

}  // namespace

void checkFeatherIndex(std::string_view file) {
  enum : std::uint8_t { description, rows, columns, version };
  constexpr Index footerBytes = 8;
  const Index length = numberAtOffset<std::uint32_t>(file, std::ssize(file) - footerBytes);
  requireOfIndex(length <= std::ssize(file) - footerBytes);
  const std::string_view index = file.substr(file.size() - footerBytes - length, length);
  const FlatTable root(index, 0);
  requireOfIndex(root.number<Index>(rows) >= 0);
  const auto [first, count] = root.vector(columns, 4);
  for (Index i = 0; i < count; ++i)
    checkColumn({index, first + 4 * i}, std::ssize(file), root.number<std::int32_t>(version) >= 2);
}

}  // namespace warplens::io
