#include "app/io/dicom/slice.hpp"

#include <gdcmMediaStorage.h>
#include <gdcmReader.h>

#include <format>
#include <fstream>

#include "app/io/dicom/elements.hpp"
#include "app/io/dicom/lengths.hpp"
#include "app/io/dicom/mosaic.hpp"
#include "base/error.hpp"

namespace warplens::io {
namespace {

using namespace dicom;

DicomLookup lookupIn(const gdcm::DataSet& item, ScalarType stored) {
  const std::vector<std::uint16_t> descriptor = shortsAt(item, Tag::lookupDescriptor);
  constexpr const char* damaged = "its modality lookup table is damaged";
  if (descriptor.size() != 3) throw Error(damaged);
  const std::size_t count = descriptor[0] == 0 ? 65'536 : descriptor[0];
  const bool isSigned = visitScalar(stored, []<class T>(T) { return std::is_signed_v<T>; });
  DicomLookup lookup{isSigned ? Index{static_cast<std::int16_t>(descriptor[1])} : Index{descriptor[1]},
                     shortsAt(item, Tag::lookupData)};
  // Entries of eight bits take one byte each in some files, and two in others.
  if (descriptor[2] == 8 && lookup.entries.size() < count) {
    const std::string_view bytes = bytesAt(item, Tag::lookupData);
    lookup.entries.resize(bytes.size());
    std::ranges::transform(bytes, lookup.entries.begin(),
                           [](char byte) { return static_cast<std::uint8_t>(byte); });
  }
  if (lookup.entries.size() < count) throw Error(damaged);
  lookup.entries.resize(count);
  return lookup;
}

/// Takes what this data set has, and leaves the rest as it is.
void takePlacement(const gdcm::DataSet& set, DicomSlice& slice) {
  if (const auto at = numbersAt(set, Tag::position); at.size() == 3) slice.position = {at[0], at[1], at[2]};
  if (const auto along = numbersAt(set, Tag::orientation); along.size() == 6)
    slice.orientation = {{{along[0], along[1], along[2]}, {along[3], along[4], along[5]}}};
  for (const Tag tag : {Tag::imagerPixelSpacing, Tag::pixelSpacing}) {
    // The distance between rows comes first.
    if (const auto size = numbersAt(set, tag); size.size() == 2) slice.pixelSize = {size[1], size[0]};
  }
  slice.thickness =
      numberAt(set, Tag::spacingBetweenSlices, numberAt(set, Tag::sliceThickness, slice.thickness));
  slice.statesSpacing = slice.statesSpacing || numberAt(set, Tag::spacingBetweenSlices, 0) != 0;
  const double slope = numberAt(set, Tag::doseScaling, numberAt(set, Tag::rescaleSlope, slice.rescale.slope));
  slice.rescale = {slope == 0 ? 1 : slope, numberAt(set, Tag::rescaleIntercept, slice.rescale.intercept)};
  if (const auto tables = itemsAt(set, Tag::modalityLookup); !tables.empty() && !isFloat(slice.layout.type))
    slice.lookup = std::make_shared<const DicomLookup>(lookupIn(tables.front(), slice.layout.type));
}

/// An enhanced file has those things in groups, for all of its frames or for each.
void takeGroups(const gdcm::DataSet& groups, DicomSlice& slice) {
  for (const Tag tag :
       {Tag::planePosition, Tag::planeOrientation, Tag::pixelMeasures, Tag::pixelValueTransformation}) {
    for (const gdcm::DataSet& item : itemsAt(groups, tag)) takePlacement(item, slice);
  }
  // A parametric map gives its scale here. In a scanner's own images, this would repeat the rescaling.
  if (const auto mappings = itemsAt(groups, Tag::realWorldMapping);
      mappings.size() == 1 && slice.storage != DicomSlice::Storage::integers) {
    const double slope = doubleAt(mappings.front(), Tag::realWorldSlope, 0);
    if (slope != 0) slice.rescale = {slope, doubleAt(mappings.front(), Tag::realWorldIntercept, 0)};
  }
  for (const gdcm::DataSet& item : itemsAt(groups, Tag::frameContent)) {
    // The index has 32 bits, of which the low half comes first.
    const std::vector<std::uint16_t> halves = shortsAt(item, Tag::temporalPositionIndex);
    if (!halves.empty()) slice.temporalPosition = halves.front();
  }
  for (const gdcm::DataSet& item : itemsAt(groups, Tag::segmentIdentification))
    slice.segment = shortAt(item, Tag::segmentNumber);
}

/// Dose grids and SPECT scans place only their first frame, and say how far along the normal each other lies.
std::vector<double> frameOffsets(const gdcm::DataSet& set) {
  std::vector<double> offsets = numbersAt(set, Tag::doseFrameOffsets);
  // Unlike elsewhere, the sign of this spacing counts in nuclear medicine.
  const double step = numberAt(set, Tag::spacingBetweenSlices, numberAt(set, Tag::sliceThickness, 0));
  if (!offsets.empty() || step == 0) return offsets;
  for (const std::uint16_t slice : shortsAt(set, Tag::sliceVector)) offsets.push_back(slice * step);
  return offsets;
}

std::vector<DicomSlice> framesOf(const gdcm::DataSet& set, DicomSlice common, Index frames) {
  const std::vector<double> offsets = frameOffsets(set);
  if (offsets.size() > 1 && !common.position) common.position = Vector3{};
  const std::vector<gdcm::DataSet> ofFrames = itemsAt(set, Tag::perFrameGroups);
  std::vector<DicomSlice> slices(frames, common);
  for (Index frame = 0; frame < frames; ++frame) {
    DicomSlice& slice = slices[frame];
    slice.frame = frame;
    if (frame < std::ssize(offsets)) {
      slice.moveAlong(slice.axes()[2], offsets[frame] - offsets.front());
    } else if (frame > 0) {
      slice.position.reset();
    }
    if (frame < std::ssize(ofFrames)) takeGroups(ofFrames[frame], slice);
  }
  return slices;
}

bool holdsFloats(const gdcm::DataSet& set) {
  return set.FindDataElement(toGdcm(Tag::floatPixelData)) ||
         set.FindDataElement(toGdcm(Tag::doublePixelData));
}

DicomSlice::Storage storageIn(const gdcm::File& file, bool isKnownImage) {
  using enum DicomSlice::Storage;
  const gdcm::DataSet& set = file.GetDataSet();
  if (holdsFloats(set)) return floats;
  if (shortAt(set, Tag::bitsAllocated) == 1) return bits;
  const gdcm::TransferSyntax& syntax = file.GetHeader().GetDataSetTransferSyntax();
  const bool isBare = !syntax.IsEncapsulated() && syntax.GetSwapCode() == gdcm::SwapCode::LittleEndian &&
                      shortAt(set, Tag::samplesPerPixel) == 1 &&
                      shortAt(set, Tag::bitsStored) == shortAt(set, Tag::bitsAllocated);
  return isBare && !isKnownImage ? bareIntegers : integers;
}

std::string_view whatFramesAre(const gdcm::DataSet& set) {
  if (shortsAt(set, Tag::angularViewVector).size() > 1) return "angles";
  return numberAt(set, Tag::frameTime, 0) > 0 || shortsAt(set, Tag::timeSliceVector).size() > 1 ? "times"
                                                                                                : "";
}

PageLayout layoutIn(const gdcm::DataSet& set) {
  const Index bits = shortAt(set, Tag::bitsAllocated);
  const char* whole = shortAt(set, Tag::pixelRepresentation) == 0 ? "uint" : "int";
  const auto type =
      scalarTypeNamed(std::format("{}{}", holdsFloats(set) ? "float" : whole, bits == 1 ? 8 : bits));
  if (!type) throw Error(std::format("its pixels have {} bits, which cannot be read", bits));
  return {shortAt(set, Tag::columns), shortAt(set, Tag::rows),
          std::max<Index>(1, shortAt(set, Tag::samplesPerPixel)), *type};
}

/// Packed pixels are in fragments, which end with a mark.
bool hasEndOfFragments(const std::filesystem::path& file) {
  const auto size = static_cast<Index>(file_size(file));
  std::string tail(std::min<Index>(size, 1 << 16), '\0');
  std::ifstream(file, std::ios::binary).seekg(size - std::ssize(tail)).read(tail.data(), std::ssize(tail));
  return tail.find("\xFE\xFF\xDD\xE0") != std::string::npos;
}

}  // namespace

std::array<Vector3, 3> DicomSlice::axes() const {
  if (!orientation) return Geometry().direction;
  const auto& [x, y] = *orientation;
  return {x, y, Vector3{x[1] * y[2] - x[2] * y[1], x[2] * y[0] - x[0] * y[2], x[0] * y[1] - x[1] * y[0]}};
}

void DicomSlice::moveAlong(const Vector3& direction, double distance) {
  for (std::size_t world = 0; position && world < 3; ++world)
    position->at(world) += direction.at(world) * distance;
}

std::vector<DicomSlice> readDicomHeader(const std::filesystem::path& file) {
  silenceGdcm();
  requirePlausibleLengths(file);
  gdcm::Reader reader;
  reader.SetFileName(file.c_str());
  if (!reader.ReadUpToTag(toGdcm(Tag::pixelData), {toGdcm(Tag::pixelData)})) throw Error(damagedDicom);
  const gdcm::DataSet& set = reader.GetFile().GetDataSet();
  gdcm::MediaStorage kind;
  kind.SetFromHeader(reader.GetFile().GetHeader());
  if (shortAt(set, Tag::bitsAllocated) == 0) {
    if (gdcm::MediaStorage::IsImage(kind) || set.IsEmpty()) throw Error(damagedDicom);
    return {};
  }

  DicomSlice common{.file = file,
                    .layout = layoutIn(set),
                    .storage = storageIn(reader.GetFile(), gdcm::MediaStorage::IsImage(kind)),
                    .seriesId = textAt(set, Tag::seriesId),
                    .seriesNumber = textAt(set, Tag::seriesNumber),
                    .description = textAt(set, Tag::seriesDescription),
                    .instanceId = textAt(set, Tag::instanceId),
                    .instanceNumber = numberAt(set, Tag::instanceNumber, 0),
                    .temporalPosition = numberAt(set, Tag::temporalPosition, 0),
                    .echoTime = numberAt(set, Tag::echoTime, 0),
                    .isMask = textAt(set, Tag::modality) == "SEG" || shortAt(set, Tag::bitsAllocated) == 1,
                    .framesAre = whatFramesAre(set)};
  const auto size = static_cast<Index>(file_size(file));
  const auto frames = static_cast<Index>(std::clamp(numberAt(set, Tag::numberOfFrames, 1), 1.0, 1e6));
  const gdcm::TransferSyntax& syntax = reader.GetFile().GetHeader().GetDataSetTransferSyntax();
  if (syntax.IsEncapsulated() && !hasEndOfFragments(file)) throw Error(damagedDicom);
  if (!syntax.IsEncapsulated() && common.storage != DicomSlice::Storage::floats) {
    // Colour may be at half the resolution.
    const Index divisor =
        common.storage == DicomSlice::Storage::bits ? 8 : std::min<Index>(common.layout.samples, 2);
    const Index start = syntax.IsEncoded() ? 0 : static_cast<Index>(reader.GetStreamCurrentPosition());
    requireRoom(common.layout.stackedAs(frames).bytes() / divisor, start < 0 ? 0 : size - start,
                syntax.IsEncoded());
  } else if (common.storage == DicomSlice::Storage::floats) {
    requireRoom(common.layout.stackedAs(frames).bytes(), size, syntax.IsEncoded());
  }

  if (const auto detectors = itemsAt(set, Tag::detectorInformation); !detectors.empty())
    takePlacement(detectors.front(), common);
  takePlacement(set, common);
  for (const gdcm::DataSet& groups : itemsAt(set, Tag::sharedGroups)) takeGroups(groups, common);
  return isMosaic(set) && frames == 1 ? tilesOf(set, common) : framesOf(set, common, frames);
}

}  // namespace warplens::io
