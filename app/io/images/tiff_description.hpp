// TIFF itself knows only pages. Programs say in a page's description what those are.
#pragma once

#include "app/io/volumes/scan.hpp"

namespace warplens::io {

struct TiffDescription {
  /// What the pages are along, the fastest first, with z once. Empty if it does not say.
  std::vector<Dimension> stack;
  /// It is set if tifffile took an array's last axes for a page's rows and columns, though they are x and the
  /// channels. Then it has all dimensions.
  std::vector<Dimension> array;
  /// In a set of OME files, these are the time, channel and slice of the first page.
  std::array<Index, 3> firstPlane{};
  /// For these two, see Scan.
  std::string_view takenAsSlices;
  std::vector<std::string> channelNames;
  /// Its spacing along x and y is 0 if it is that of the resolution tags, and along z if it is unknown.
  Geometry geometry{.spacing = {}};
  /// The resolution along y counts pixels in this unit, if it is not empty.
  std::string unitAlongY;
  Rescale rescale;
  /// The pixels of all pages follow one another, so those past the first need no directory.
  bool isContiguous = false;

  /// Reads that of ImageJ, SCIFIO or tifffile. `samples` is how many a pixel has.
  static TiffDescription parse(std::string_view text, Index samples);

  /// Sets the stack from an order such as "CZT" and the sizes in that order. A plain stack is often saved as
  /// times or as channels, so with one slice those are taken as z.
  void stackInOrder(std::string_view order, const std::array<Index, 3>& sizes);
  [[nodiscard]] Index pages() const;
};

std::string imageJDescription(const Volume& volume);

}  // namespace warplens::io
