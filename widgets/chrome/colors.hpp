// The colours that stand for data. They are the same in every view and both themes.
#pragma once

#include <QColor>
#include <array>
#include <vector>

namespace warplens::widgets {

/// From the colour-blind-safe schemes of Okabe and Ito and of Tol.
inline constexpr std::array<QRgb, 10> clusterPalette{0x1f83c4, 0xe69f00, 0x009e73, 0xcc79a7, 0xd55e00,
                                                     0x66ccee, 0x8877dd, 0x999933, 0xaa3377, 0xddcc77};
/// The palette, then the same but darker. Further clusters repeat these.
inline constexpr int clusterColorCount = 2 * clusterPalette.size();

/// Categories take the same colours, in their order.
inline QColor clusterColor(int cluster) {
  const QColor color = clusterPalette.at(cluster % clusterPalette.size());
  return cluster % clusterColorCount < std::ssize(clusterPalette) ? color : color.darker(175);
}

inline constexpr QRgb noGroupColor = 0x8b929c;
inline constexpr QRgb foregroundColor = 0xff6418;
inline constexpr QRgb weakKeptColor = 0xffe14d;
inline constexpr QRgb undecidedColor = 0x2aa4e8;
inline constexpr QRgb cleanedAwayColor = 0xc45ad6;
inline constexpr QRgb filledColor = 0x12c48b;
/// Behind slices and the 3D view, which are dark in both themes, as scans are read.
inline constexpr QRgb scanBackground = 0x0a0b0e;

/// A translucent background: blue at -1 and below, none at 0, orange at 1 and above.
QColor differenceTint(double difference);

struct ColorMap {
  const char* name;
  /// Evenly spaced.
  std::vector<QRgb> stops;

  /// For `position` from 0 to 1.
  [[nodiscard]] QRgb at(double position) const;
};

/// For a volume's values; the first is grey.
const std::vector<ColorMap>& colorMaps();

/// For `position` from 0 to 1.
QRgb viridis(double position);

}  // namespace warplens::widgets
