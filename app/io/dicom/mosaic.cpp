#include "app/io/dicom/mosaic.hpp"

#include <gdcmCSAHeader.h>

#include <cmath>

#include "app/io/volumes/geometry.hpp"
#include "base/error.hpp"

namespace warplens::io::dicom {
namespace {

/// Reads an entry of Siemens's own header.
std::vector<double> privateNumbers(const gdcm::DataSet& set, const char* name) {
  const gdcm::PrivateTag& tag = gdcm::CSAHeader::GetCSAImageHeaderInfoTag();
  gdcm::CSAHeader header;
  if (!set.FindDataElement(tag) || !header.LoadFromDataElement(set.GetDataElement(tag)) ||
      !header.FindCSAElementByName(name))
    return {};
  const gdcm::CSAElement& element = header.GetCSAElementByName(name);
  if (element.IsEmpty() || element.GetByteValue() == nullptr) return {};
  std::string text(element.GetByteValue()->GetPointer(), element.GetByteValue()->GetLength());
  std::erase(text, '\0');
  return numbersIn(text.substr(0, text.find_last_not_of("\\ ") + 1));
}

}  // namespace

bool isMosaic(const gdcm::DataSet& set) {
  return textAt(set, Tag::imageType).find("MOSAIC") != std::string::npos;
}

std::vector<DicomSlice> tilesOf(const gdcm::DataSet& set, const DicomSlice& whole) {
  Index count = shortAt(set, Tag::siemensTileCount);
  if (const auto listed = count == 0 ? privateNumbers(set, "NumberOfImagesInMosaic") : std::vector<double>();
      !listed.empty())
    count = static_cast<Index>(std::clamp(listed.front(), 0.0, 1e6));
  const auto across = static_cast<Index>(std::ceil(std::sqrt(count)));
  if (count == 0 || whole.layout.width % across != 0 || whole.layout.height % across != 0)
    throw Error("it is a mosaic of slices, and does not say how many tiles it has; convert it with dcm2niix");

  DicomSlice first = whole;
  first.tilesAcross = across;
  first.layout.width /= across;
  first.layout.height /= across;
  if (!first.position) first.position = Vector3{};
  // The stated position is that of the whole picture's corner, as if it were centred on the first slice.
  const auto [along, down, normal] = whole.axes();
  const auto [width, height] = whole.pixelSize.value_or(std::array{1.0, 1.0});
  first.moveAlong(along, width * static_cast<double>(whole.layout.width - first.layout.width) / 2);
  first.moveAlong(down, height * static_cast<double>(whole.layout.height - first.layout.height) / 2);

  const std::vector<double> stated = privateNumbers(set, "SliceNormalVector");
  const bool runsBackward = stated.size() == 3 && dot(normal, {stated[0], stated[1], stated[2]}) < 0;
  const double step = (whole.thickness != 0 ? std::abs(whole.thickness) : width) * (runsBackward ? -1 : 1);
  std::vector<DicomSlice> tiles(count, first);
  for (Index tile = 0; tile < count; ++tile) {
    tiles[tile].frame = tile;
    tiles[tile].moveAlong(normal, step * static_cast<double>(tile));
  }
  return tiles;
}

}  // namespace warplens::io::dicom
