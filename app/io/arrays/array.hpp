// Arrays as NumPy and HDF5 have them, with their sizes from the slowest to the fastest. One or two dimensions
// make a table, and more a volume.
#pragma once

#include "app/io/volumes/scan.hpp"

namespace warplens::io {

/// x is the last, unless that is of four or fewer beyond the three, and so of channels. Frames come before z.
/// Of four dimensions, the options say which is meant if they have a channel or a frame.
std::vector<Dimension> dimensionsOfArray(std::span<const Index> sizes, const ReadOptions& options);

/// `axes` has a letter for each dimension, such as "tzyxc". Those of space keep their order, with x the
/// fastest. Gives nothing unless the letters make a volume.
std::optional<Scan> scanOfNamedAxes(std::span<const Index> sizes, std::string_view axes);

/// A table as a file stores it: lines of equal length, which are its rows or its columns.
struct Matrix {
  Index lines = 0;
  Index length = 1;
  /// What they are unless the user transposes it.
  bool linesAreRows = true;
  /// False for a single dimension.
  bool canTranspose = true;
  ScalarType type = ScalarType::float64;
  bool holdsHalves = false;
  bool holdsTruths = false;
  /// Gives `count` lines from `first` on, and of each the `width` elements from `from` on. Either `count` is
  /// 1 or the lines are whole. It is called from many threads.
  std::function<void(Index first, Index count, Index from, Index width, std::byte* to)> read;
  /// Set if they lie bare in a file that is known to hold them all, and so may exceed the memory.
  const Payload* bare = nullptr;
};

Table takeColumns(Reading& reading, const Matrix& matrix);

}  // namespace warplens::io
