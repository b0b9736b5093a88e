// The XML that an OME-TIFF file has in its first description.
#pragma once

#include "app/io/images/tiff_description.hpp"

namespace warplens::io {

struct OmeImage {
  static constexpr Index absent = -1;

  std::string name;
  /// Its stack has only the channels, slices and times of which this file holds some page.
  TiffDescription description;
  /// The number of the page that holds each plane of the stack, or `absent`.
  std::vector<Index> pages;
  /// Other files of its set hold further planes.
  bool isPartial = false;
};

bool isOmeXml(std::string_view description);

/// Lists the images that have some plane among the `pageCount` pages of the file called `fileName`.
std::vector<OmeImage> parseOme(std::string_view xml, const std::string& fileName, Index pageCount);

}  // namespace warplens::io
