// TIFF itself knows only pages. Programs say in the first one's description what those are.
#pragma once

#include "app/io/volumes/scan.hpp"

namespace warplens::io {

struct TiffDescription {
  /// What the pages are along, the fastest first, with z once. Empty if it does not say.
  std::vector<Dimension> stack;
  /// Its spacing along x and y is 0 if it is that of the resolution tags, and along z if it is unknown.
  Geometry geometry{.spacing = {}};
  Rescale rescale;
  /// The pixels of all pages follow one another, so those past the first need no directory.
  bool isContiguous = false;

  /// That of ImageJ, OME or tifffile. `samples` is how many a pixel has.
  static TiffDescription parse(std::string_view text, Index samples);

  [[nodiscard]] Index pages() const;
};

std::string imageJDescription(const Volume& volume);

}  // namespace warplens::io
