#pragma once

#include <cmath>

#include "compute/groupby/cells.hpp"

namespace warplens::groupby {

__extension__ using Unsigned128 = unsigned __int128;

/// It is the sum of two floats, of which the second is far smaller.
struct DoubleDouble {
  double high;
  double low;
};

/// It has the leading 100 bits or more of an exact sum, and knows if any others are set, so it rounds as the
/// sum would.
struct WideNumber {
  Unsigned128 magnitude = 0;
  int exponent = 0;
  bool isNegative = false;
  bool hasMoreBits = false;

  /// `cells` are sums of digits, the lowest first, whose unit is 2 to the `lowest`. They are changed.
  WARPLENS_HD static WideNumber ofDigits(Index* cells, int count, int lowest) {
    constexpr Index radix = Index{1} << digitBits;
    for (int place = 0; place + 1 < count; ++place) {
      cells[place + 1] += cells[place] >> digitBits;
      cells[place] &= radix - 1;
    }
    constexpr Int128 plenty = Int128{1} << 100;
    int place = count - 1;
    Int128 leading = cells[place];
    while (-plenty < leading && leading < plenty && (place > 0 || leading != 0)) {
      --place;
      leading = leading * radix + (place >= 0 ? cells[place] : 0);
    }
    WideNumber number{.exponent = lowest + place * digitBits, .isNegative = leading < 0};
    while (place > 0) number.hasMoreBits = cells[--place] != 0 || number.hasMoreBits;
    // The digits that are left are positive, and so take from a negative number's magnitude.
    number.magnitude = leading < 0 ? -leading - (number.hasMoreBits ? 1 : 0) : leading;
    return number;
  }

  /// The count is from 1 to 2^40.
  [[nodiscard]] WARPLENS_HD WideNumber over(Index count) const {
    WideNumber quotient = *this;
    quotient.magnitude = magnitude / count;
    auto rest = static_cast<std::uint64_t>(magnitude - quotient.magnitude * count);
    if (quotient.magnitude >> 100 == 0) {
      rest <<= digitBits;
      quotient.magnitude = quotient.magnitude << digitBits | rest / count;
      quotient.exponent -= digitBits;
      rest %= count;
    }
    quotient.hasMoreBits = hasMoreBits || rest != 0;
    return quotient;
  }

  /// It must be a sum of integers.
  [[nodiscard]] WARPLENS_HD Int128 integer() const {
    const auto whole = static_cast<Int128>(exponent < 0 ? magnitude >> -exponent : magnitude << exponent);
    return isNegative ? -whole : whole;
  }

  [[nodiscard]] WARPLENS_HD double rounded() const {
    const int dropped = bitsBeyond(64);
    const bool dropsOnes = hasMoreBits || magnitude >> dropped << dropped != magnitude;
    const auto kept = static_cast<std::uint64_t>(magnitude >> dropped) | (dropsOnes ? 1 : 0);
    const double size = std::ldexp(static_cast<double>(kept), exponent + dropped);
    return isNegative ? -size : size;
  }

  [[nodiscard]] WARPLENS_HD DoubleDouble split() const {
    const int dropped = bitsBeyond(53);
    const Unsigned128 high = magnitude >> dropped << dropped;
    return {WideNumber{high, exponent, isNegative}.rounded(),
            WideNumber{magnitude - high, exponent, isNegative}.rounded()};
  }

  /// The root is right even if the number itself is beyond float64.
  [[nodiscard]] WARPLENS_HD double squareRoot() const {
    const double scaled = WideNumber{magnitude, exponent & 1, false, hasMoreBits}.rounded();
    return std::ldexp(std::sqrt(scaled), exponent >> 1);
  }

 private:
  [[nodiscard]] WARPLENS_HD int bitsBeyond(int kept) const {
    const auto high = static_cast<std::uint64_t>(magnitude >> 64);
    const int width = high != 0 ? 64 + widthOf(high) : widthOf(static_cast<std::uint64_t>(magnitude));
    return width > kept ? width - kept : 0;
  }

  WARPLENS_HD static int widthOf(std::uint64_t word) { return 62 - summandBits(static_cast<Index>(word)); }
};

}  // namespace warplens::groupby
