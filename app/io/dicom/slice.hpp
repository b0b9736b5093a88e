// The only user of the GDCM library inside ITK. ITK's own reader widens scaled integers, orders slices by
// their names where it is in doubt, and fills a file that is cut short with zeros.
#pragma once

#include <filesystem>

#include "app/io/images/picture.hpp"

namespace warplens::io {

inline constexpr const char* damagedDicom = "this is no DICOM file, or it is cut short or damaged";

/// What a file's header says of one of its slices. Lengths are in mm.
struct DicomSlice {
  std::filesystem::path file;
  /// Its place among those of the file.
  Index frame = 0;
  PageLayout layout;
  Rescale rescale;

  std::string seriesId;
  std::string seriesNumber;
  std::string description;
  /// Copies of a file share it.
  std::string instanceId;
  double instanceNumber = 0;

  std::optional<Vector3> position;
  /// Along a row, and along a column.
  std::optional<std::array<Vector3, 2>> orientation;
  std::optional<std::array<double, 2>> pixelSize;
  /// For slices with no position.
  double thickness = 0;
};

/// None for a file that is no picture, such as a report or a DICOMDIR.
std::vector<DicomSlice> readDicomHeader(const std::filesystem::path& file);

/// The stored numbers of all of the file's slices, as `slice` is laid out.
std::vector<char> decodeDicom(const DicomSlice& slice);

}  // namespace warplens::io
