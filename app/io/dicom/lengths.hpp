#pragma once

#include <filesystem>

namespace warplens::io {

/// Throws Error if an element of a DICOM file claims far more than the file holds, since GDCM would allocate
/// that much. Where the elements cannot be followed, the judgement is left to GDCM, which knows makers'
/// quirks.
void requirePlausibleLengths(const std::filesystem::path& file);

}  // namespace warplens::io
