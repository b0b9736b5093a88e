#include "widgets/chrome/colors.hpp"

#include <algorithm>
#include <cmath>

namespace warplens::widgets {

QColor differenceTint(double difference) {
  QColor color = difference < 0 ? undecidedColor : foregroundColor;
  color.setAlphaF(0.5F * static_cast<float>(std::min(std::abs(difference), 1.0)));
  return color;
}

QRgb viridis(double position) {
  constexpr std::array<QRgb, 9> stops{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                      0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
  const double scaled = std::clamp(position, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t before = std::min(static_cast<std::size_t>(scaled), stops.size() - 2);
  const auto blend = [&](int (*channel)(QRgb)) {
    return static_cast<int>(std::lround(std::lerp(channel(stops.at(before)), channel(stops.at(before + 1)),
                                                  scaled - static_cast<double>(before))));
  };
  return qRgb(blend(qRed), blend(qGreen), blend(qBlue));
}

}  // namespace warplens::widgets
