#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/geometry.hpp"
#include "base/kinds.hpp"

namespace warplens::io {

/// More than this is almost surely an array saved the other way round.
inline constexpr Index maxColumns = 16'384;

/// The first ones are in the order of ScalarType.
inline constexpr std::array<std::string_view, 14> columnTypeNames{
    "int8",   "int16",   "int32",   "int64", "uint8", "uint16",    "uint32",
    "uint64", "float32", "float64", "bool",  "date",  "timestamp", "text"};

inline std::optional<ScalarType> scalarTypeNamed(std::string_view name) {
  const auto position = std::ranges::find(columnTypeNames, name) - columnTypeNames.begin();
  if (position > static_cast<int>(ScalarType::float64)) return std::nullopt;
  return static_cast<ScalarType>(position);
}

enum class DateOrder : std::uint8_t { dayFirst, monthFirst, yearFirst };

/// What quotes around a cell, and an apostrophe before a formula, tell of it.
enum class Quoting : std::uint8_t {
  judged,     ///< They mark text if the file quotes its names but not its numbers.
  marksText,  ///< A column whose cells are all quoted is text.
  ignored,    ///< A cell reads as it would without quotes, and keeps its apostrophe.
};

/// What a file of bare voxels does not say.
struct RawLayout {
  std::optional<Shape> shape;
  std::optional<ScalarType> type;
  bool bigEndian = false;
  /// Bytes before the first voxel. If set, bytes may also follow the last.
  std::optional<Index> offset;
};

/// Overrides of how a file is read. What is left unset is found from the file.
struct ReadOptions {
  /// A space stands for any run of blanks.
  std::optional<char> delimiter;
  std::optional<char> decimal;
  std::optional<DateOrder> dateOrder;
  /// If set, no row of units is looked for.
  std::optional<bool> header;
  /// Lines to pass over at the top.
  std::optional<Index> skipRows;
  /// Lines to pass over at the end. If set, no row of totals is looked for.
  std::optional<Index> skipFooter;
  /// As iconv names it; UTF-8 by default.
  std::optional<std::string> encoding;
  /// Replaces the usual spellings of a missing value. An empty cell is always missing.
  std::optional<std::vector<std::string>> missing;
  /// Leaves out the rows with too few or too many fields.
  bool skipRagged = false;
  /// A few words among numbers or times are missing values, and so is whatever does not fit one of `types`.
  bool straysMissing = false;
  Quoting quoting = Quoting::judged;

  /// The columns to read; all if empty.
  std::vector<std::string> columns;
  /// If the table has any of these, the others may be left out. Unlike `columns`, that changes no value.
  std::set<std::string> neededColumns;
  /// From a column's name to one of `columnTypeNames`.
  std::map<std::string, std::string> types;
  bool transpose = false;
  bool showsUtc = false;

  /// Which of the things in a workbook, in an HDF5 or VTK file, in a TIFF file or in a folder.
  std::optional<std::string> sheet;
  std::optional<std::string> dataset;
  std::optional<std::string> series;
  /// Which of an OME-Zarr's levels of detail; "0" is the finest.
  std::optional<std::string> level;

  RawLayout raw;
  std::optional<Index> channel;
  std::optional<Index> frame;
  /// The first and the last index to read along each axis.
  std::array<std::optional<std::array<Index, 2>>, 3> ranges;
  Shape stride{1, 1, 1};
  /// Of the file's voxels, before any stride.
  std::optional<Vector3> spacing;
  std::optional<std::string> unit;
};

/// What the reader decided that the user may not expect.
struct Note {
  std::string text;
  /// The option that overrides it, if any.
  std::string parameter;
};

/// One of the sheets, data sets or series to choose from.
struct Part {
  std::string name;
  std::string description;
};

/// What an import dialog needs to know of a file. Options are called by their ids.
struct Findings {
  /// Those that bear on this file, each with the value that was taken, as it is typed; else empty.
  std::map<std::string, std::string> options;
  /// Those among them whose value is only a suggestion, and must be given to open the file.
  std::set<std::string> suggested;
  std::map<std::string, std::vector<Part>> parts;

  /// Of the whole table, or of all that would be read of the volume.
  Index rows = 0;
  bool rowsAreEstimated = false;
  Shape shape{};
};

}  // namespace warplens::io
