// These use the GDCM library inside ITK. ITK's own reader widens scaled integers, orders slices by
// their names where it is in doubt, and fills a file that is cut short with zeros.
#pragma once

#include <algorithm>
#include <filesystem>
#include <memory>

#include "app/io/images/picture.hpp"

namespace warplens::io {

inline constexpr const char* damagedDicom = "this is no DICOM file, or it is cut short or damaged";

/// DICOM's Modality LUT gives the true value of each stored number, in place of a slope and an intercept.
struct DicomLookup {
  /// This stored number has the first entry.
  Index first = 0;
  std::vector<std::uint16_t> entries;

  /// Numbers beyond the table take its nearest entry.
  [[nodiscard]] double valueOf(double stored) const {
    return entries[std::clamp<Index>(static_cast<Index>(stored) - first, 0, std::ssize(entries) - 1)];
  }
};

/// What a file's header says of one of its slices. Lengths are in mm.
struct DicomSlice {
  /// GDCM decodes only the first of these, and only in the classes of image that it knows.
  enum class Storage : std::uint8_t { integers, bareIntegers, floats, bits };
  std::filesystem::path file;
  /// Its place among those of the file.
  Index frame = 0;
  PageLayout layout;
  Storage storage = Storage::integers;
  /// In a mosaic, this many slices lie side by side along each edge of the stored picture.
  Index tilesAcross = 1;
  Rescale rescale;
  /// If it is set, the rescaling is not used.
  std::shared_ptr<const DicomLookup> lookup;

  std::string seriesId;
  std::string seriesNumber;
  std::string description;
  /// Copies of a file share it.
  std::string instanceId;
  double instanceNumber = 0;
  /// These order the slices at one position that share their instance number.
  double temporalPosition = 0;
  double echoTime = 0;
  bool isMask = false;
  /// A file of masks has a stack for each of its segments, which count from 1.
  Index segment = 0;
  /// It is set if the frames of its file are not slices, but "times" or "angles".
  std::string_view framesAre;
  /// It stands for a slice that a mask leaves out, and is all 0.
  bool isBlank = false;

  std::optional<Vector3> position;
  /// Along a row, and along a column.
  std::optional<std::array<Vector3, 2>> orientation;
  std::optional<std::array<double, 2>> pixelSize;
  /// For slices with no position.
  double thickness = 0;
  /// The thickness is the distance between slices, and not just their depth.
  bool statesSpacing = false;

  /// Gives the directions along a row, along a column, and of the normal.
  [[nodiscard]] std::array<Vector3, 3> axes() const;
  void moveAlong(const Vector3& direction, double distance);
};

/// None for a file that is no picture, such as a report or a DICOMDIR.
std::vector<DicomSlice> readDicomHeader(const std::filesystem::path& file);

/// The stored numbers of all of the file's slices, as `slice` is laid out.
std::vector<char> decodeDicom(const DicomSlice& slice);

}  // namespace warplens::io
