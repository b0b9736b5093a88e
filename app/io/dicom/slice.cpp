#include "app/io/dicom/slice.hpp"

#include <gdcmImageReader.h>
#include <gdcmSequenceOfItems.h>
#include <gdcmTrace.h>

#include <cstring>
#include <format>
#include <fstream>
#include <mutex>
#include <ranges>

#include "app/io/dicom/lengths.hpp"
#include "app/io/text/decode.hpp"
#include "app/io/text/values.hpp"
#include "compute/core/error.hpp"

namespace warplens::io {
namespace {

enum class Tag : std::uint32_t {
  instanceId = 0x0008'0018,
  seriesDescription = 0x0008'103E,
  sliceThickness = 0x0018'0050,
  spacingBetweenSlices = 0x0018'0088,
  imagerPixelSpacing = 0x0018'1164,
  seriesId = 0x0020'000E,
  seriesNumber = 0x0020'0011,
  instanceNumber = 0x0020'0013,
  position = 0x0020'0032,
  orientation = 0x0020'0037,
  planePosition = 0x0020'9113,
  planeOrientation = 0x0020'9116,
  samplesPerPixel = 0x0028'0002,
  numberOfFrames = 0x0028'0008,
  rows = 0x0028'0010,
  columns = 0x0028'0011,
  pixelSpacing = 0x0028'0030,
  bitsAllocated = 0x0028'0100,
  pixelRepresentation = 0x0028'0103,
  rescaleIntercept = 0x0028'1052,
  rescaleSlope = 0x0028'1053,
  pixelMeasures = 0x0028'9110,
  pixelValueTransformation = 0x0028'9145,
  doseFrameOffsets = 0x3004'000C,
  doseScaling = 0x3004'000E,
  sharedGroups = 0x5200'9229,
  perFrameGroups = 0x5200'9230,
  pixelData = 0x7FE0'0010,
};

gdcm::Tag toGdcm(Tag tag) {
  return {static_cast<std::uint32_t>(tag)};
}

void silenceGdcm() {
  static std::once_flag once;
  std::call_once(once, [] {
    gdcm::Trace::WarningOff();
    gdcm::Trace::ErrorOff();
  });
}

std::string_view bytesAt(const gdcm::DataSet& set, Tag tag) {
  if (!set.FindDataElement(toGdcm(tag))) return {};
  const gdcm::ByteValue* value = set.GetDataElement(toGdcm(tag)).GetByteValue();
  return value == nullptr ? std::string_view() : std::string_view(value->GetPointer(), value->GetLength());
}

/// The file's own encoding is not heeded, so other text is shown as far as it is ASCII.
std::string textAt(const gdcm::DataSet& set, Tag tag) {
  const std::string_view bytes = bytesAt(set, tag);
  std::string text(trimmed(bytes.substr(0, bytes.find('\0'))));
  if (!isText(text)) std::ranges::replace_if(text, [](char letter) { return letter < 0; }, '?');
  return text;
}

/// Empty unless all are numbers.
std::vector<double> numbersAt(const gdcm::DataSet& set, Tag tag) {
  const std::string text = textAt(set, tag);
  std::vector<double> numbers;
  for (const auto part : std::views::split(text, '\\')) {
    std::string_view spelt = trimmed({part.begin(), part.end()});
    skip(spelt, "+");
    const auto [end, error] = std::from_chars(spelt.begin(), spelt.end(), numbers.emplace_back());
    if (error != std::errc{} || end != spelt.end() || !std::isfinite(numbers.back())) return {};
  }
  return numbers;
}

double numberAt(const gdcm::DataSet& set, Tag tag, double fallback) {
  const std::vector<double> numbers = numbersAt(set, tag);
  return numbers.empty() ? fallback : numbers.front();
}

Index shortAt(const gdcm::DataSet& set, Tag tag) {
  std::uint16_t value = 0;
  if (const std::string_view bytes = bytesAt(set, tag); bytes.size() == 2)
    std::memcpy(&value, bytes.data(), 2);
  return value;
}

std::vector<gdcm::DataSet> itemsAt(const gdcm::DataSet& set, Tag tag) {
  std::vector<gdcm::DataSet> items;
  if (!set.FindDataElement(toGdcm(tag))) return items;
  const auto sequence = set.GetDataElement(toGdcm(tag)).GetValueAsSQ();
  for (std::size_t i = 1; sequence != nullptr && i <= sequence->GetNumberOfItems(); ++i)
    items.push_back(sequence->GetItem(i).GetNestedDataSet());
  return items;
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
  const double slope = numberAt(set, Tag::rescaleSlope, numberAt(set, Tag::doseScaling, slice.rescale.slope));
  slice.rescale = {slope == 0 ? 1 : slope, numberAt(set, Tag::rescaleIntercept, slice.rescale.intercept)};
}

/// An enhanced file has those things in groups, for all of its frames or for each.
void takeGroups(const gdcm::DataSet& groups, DicomSlice& slice) {
  for (const Tag tag :
       {Tag::planePosition, Tag::planeOrientation, Tag::pixelMeasures, Tag::pixelValueTransformation}) {
    for (const gdcm::DataSet& item : itemsAt(groups, tag)) takePlacement(item, slice);
  }
}

PageLayout layoutIn(const gdcm::DataSet& set) {
  const Index bits = shortAt(set, Tag::bitsAllocated);
  const auto type =
      scalarTypeNamed(std::format("{}int{}", shortAt(set, Tag::pixelRepresentation) == 0 ? "u" : "", bits));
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
                    .seriesId = textAt(set, Tag::seriesId),
                    .seriesNumber = textAt(set, Tag::seriesNumber),
                    .description = textAt(set, Tag::seriesDescription),
                    .instanceId = textAt(set, Tag::instanceId),
                    .instanceNumber = numberAt(set, Tag::instanceNumber, 0)};
  const auto size = static_cast<Index>(file_size(file));
  const auto frames = static_cast<Index>(std::clamp(numberAt(set, Tag::numberOfFrames, 1), 1.0, 1e6));
  const gdcm::TransferSyntax& syntax = reader.GetFile().GetHeader().GetDataSetTransferSyntax();
  if (syntax.IsEncapsulated() && !hasEndOfFragments(file)) throw Error(damagedDicom);
  if (!syntax.IsEncapsulated()) {
    // Colour may be at half the resolution.
    const Index bytes = common.layout.stackedAs(frames).bytes() / std::min<Index>(common.layout.samples, 2);
    const Index start = syntax.IsEncoded() ? 0 : static_cast<Index>(reader.GetStreamCurrentPosition());
    requireRoom(bytes, start < 0 ? 0 : size - start, syntax.IsEncoded());
  }

  takePlacement(set, common);
  for (const gdcm::DataSet& groups : itemsAt(set, Tag::sharedGroups)) takeGroups(groups, common);
  if (const auto offsets = numbersAt(set, Tag::doseFrameOffsets); offsets.size() > 1)
    common.thickness = offsets[1] - offsets[0];
  const std::vector<gdcm::DataSet> ofFrames = itemsAt(set, Tag::perFrameGroups);
  std::vector<DicomSlice> slices(frames, common);
  for (Index frame = 0; frame < frames; ++frame) {
    slices[frame].frame = frame;
    if (frame > 0) slices[frame].position.reset();
    if (frame < std::ssize(ofFrames)) takeGroups(ofFrames[frame], slices[frame]);
  }
  return slices;
}

std::vector<char> decodeDicom(const DicomSlice& slice) {
  gdcm::ImageReader reader;
  reader.SetFileName(slice.file.c_str());
  if (!reader.Read()) throw Error(damagedDicom);
  const gdcm::Image& image = reader.GetImage();
  const PageLayout& page = slice.layout;
  const Index pageBytes = page.stackedAs(1).bytes();
  const Index pixels = page.width * page.height;
  if (Index{image.GetColumns()} != page.width || Index{image.GetRows()} != page.height ||
      image.GetPixelFormat().GetPixelSize() * pixels != pageBytes)
    throw Error("its pixels are not as its header says");
  requireHostMemory(static_cast<Index>(image.GetBufferLength()));
  std::vector<char> stored(image.GetBufferLength());
  if (std::ssize(stored) < (slice.frame + 1) * pageBytes || !image.GetBuffer(stored.data()))
    throw Error(std::format("its pixels ({}) cannot be decoded", image.GetTransferSyntax().GetString()));
  if (page.samples == 1 || image.GetPlanarConfiguration() == 0) return stored;

  const Index width = sizeOf(page.type);
  std::vector<char> sideBySide(stored.size());
  for (Index i = 0; i < std::ssize(stored) / width; ++i) {
    const Index frame = i / (pixels * page.samples);
    const Index target = (frame * pixels + i % pixels) * page.samples + i / pixels % page.samples;
    std::copy_n(&stored[i * width], width, &sideBySide[target * width]);
  }
  return sideBySide;
}

}  // namespace warplens::io
