// The values of a DICOM data set, through GDCM. An element that is absent gives nothing, or 0.
#pragma once

#include <gdcmDataSet.h>

#include <string>
#include <vector>

#include "base/portable.hpp"

namespace warplens::io::dicom {

enum class Tag : std::uint32_t {
  imageType = 0x0008'0008,
  instanceId = 0x0008'0018,
  modality = 0x0008'0060,
  seriesDescription = 0x0008'103E,
  sliceThickness = 0x0018'0050,
  echoTime = 0x0018'0081,
  spacingBetweenSlices = 0x0018'0088,
  frameTime = 0x0018'1063,
  imagerPixelSpacing = 0x0018'1164,
  siemensTileCount = 0x0019'100A,
  seriesId = 0x0020'000E,
  seriesNumber = 0x0020'0011,
  instanceNumber = 0x0020'0013,
  position = 0x0020'0032,
  orientation = 0x0020'0037,
  temporalPosition = 0x0020'0100,
  frameContent = 0x0020'9111,
  planePosition = 0x0020'9113,
  planeOrientation = 0x0020'9116,
  temporalPositionIndex = 0x0020'9128,
  samplesPerPixel = 0x0028'0002,
  numberOfFrames = 0x0028'0008,
  rows = 0x0028'0010,
  columns = 0x0028'0011,
  pixelSpacing = 0x0028'0030,
  bitsAllocated = 0x0028'0100,
  bitsStored = 0x0028'0101,
  pixelRepresentation = 0x0028'0103,
  rescaleIntercept = 0x0028'1052,
  rescaleSlope = 0x0028'1053,
  modalityLookup = 0x0028'3000,
  lookupDescriptor = 0x0028'3002,
  lookupData = 0x0028'3006,
  pixelMeasures = 0x0028'9110,
  pixelValueTransformation = 0x0028'9145,
  realWorldMapping = 0x0040'9096,
  realWorldIntercept = 0x0040'9224,
  realWorldSlope = 0x0040'9225,
  detectorInformation = 0x0054'0022,
  sliceVector = 0x0054'0080,
  angularViewVector = 0x0054'0090,
  timeSliceVector = 0x0054'0100,
  segmentIdentification = 0x0062'000A,
  segmentNumber = 0x0062'000B,
  doseFrameOffsets = 0x3004'000C,
  doseScaling = 0x3004'000E,
  sharedGroups = 0x5200'9229,
  perFrameGroups = 0x5200'9230,
  floatPixelData = 0x7FE0'0008,
  doublePixelData = 0x7FE0'0009,
  pixelData = 0x7FE0'0010,
};

gdcm::Tag toGdcm(Tag tag);
void silenceGdcm();

std::string_view bytesAt(const gdcm::DataSet& set, Tag tag);
std::string textAt(const gdcm::DataSet& set, Tag tag);
/// It is empty unless all of the values between the backslashes are numbers.
std::vector<double> numbersIn(std::string_view text);
std::vector<double> numbersAt(const gdcm::DataSet& set, Tag tag);
double numberAt(const gdcm::DataSet& set, Tag tag, double otherwise);
/// This is for an element that holds a binary float64, and not text.
double doubleAt(const gdcm::DataSet& set, Tag tag, double otherwise);
std::vector<std::uint16_t> shortsAt(const gdcm::DataSet& set, Tag tag);
Index shortAt(const gdcm::DataSet& set, Tag tag);
std::vector<gdcm::DataSet> itemsAt(const gdcm::DataSet& set, Tag tag);

}  // namespace warplens::io::dicom
