#include "widgets/chrome/colors.hpp"

#include <algorithm>
#include <cmath>

namespace warplens::widgets {

QColor differenceTint(double difference) {
  QColor color = difference < 0 ? undecidedColor : foregroundColor;
  color.setAlphaF(0.5F * static_cast<float>(std::min(std::abs(difference), 1.0)));
  return color;
}

QRgb ColorMap::at(double position) const {
  const double scaled = std::clamp(position, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
  const std::size_t before = std::min(static_cast<std::size_t>(scaled), stops.size() - 2);
  const auto blend = [&](int (*channel)(QRgb)) {
    return static_cast<int>(std::lround(std::lerp(channel(stops.at(before)), channel(stops.at(before + 1)),
                                                  scaled - static_cast<double>(before))));
  };
  return qRgb(blend(qRed), blend(qGreen), blend(qBlue));
}

const std::vector<ColorMap>& colorMaps() {
  static const std::vector<ColorMap> all{
      {"Grey", {0x000000, 0xffffff}},
      {"Inverted", {0xffffff, 0x000000}},
      {"Bone", {0x000000, 0x383850, 0x717d8e, 0xb0cccc, 0xffffff}},
      {"Heat", {0x000000, 0xb00000, 0xff8a00, 0xffee58, 0xffffff}},
      {"Viridis",
       {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725}}};
  return all;
}

QRgb viridis(double position) {
  return colorMaps().back().at(position);
}

}  // namespace warplens::widgets
