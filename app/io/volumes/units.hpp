// Units of length, as files spell them.
#pragma once

#include <string>
#include <string_view>

namespace warplens::io {

/// It is 0 for a unit that is not known.
double millimetresPer(std::string_view unit);

/// What lengths in one unit are multiplied by to be in another; 1 unless both are known.
double conversionFactor(std::string_view from, std::string_view to);

/// Gives "um" and "Å" for their many spellings, and Geometry's unknown unit for none or for pixels.
std::string normalizedUnit(std::string_view unit);

}  // namespace warplens::io
