// Lengths, areas and volumes as people read them.
#pragma once

#include <string>
#include <string_view>

namespace warplens {

/// Gives a unit of length to a power from 1 to 3, such as "µm³" for "um".
std::string formatUnit(std::string_view unit, int power = 1);

/// Gives the amount in the metric unit that fits it: "0.8628 mm³", and not "862,780,025 µm³".
std::string formatMeasure(double amount, std::string_view unit, int power = 1, int digits = 4);

}  // namespace warplens
