// The colours that stand for data. They are the same in every view and both themes.
#pragma once

#include <QColor>
#include <array>

namespace warplens::widgets {

/// From the colour-blind-safe schemes of Okabe and Ito and of Tol. Further clusters repeat them.
inline constexpr std::array<QRgb, 10> clusterPalette{0x1f83c4, 0xe69f00, 0x009e73, 0xcc79a7, 0xd55e00,
                                                     0x66ccee, 0x8877dd, 0x999933, 0xaa3377, 0xddcc77};
inline constexpr int clusterColorCount = clusterPalette.size();

/// For a cluster modulo `clusterColorCount`; the count itself is the grey of rows with no cluster.
inline QColor groupColor(int group) {
  return group < clusterColorCount ? clusterPalette.at(group) : QRgb{0x9aa0a8};
}

inline QColor clusterColor(int cluster) {
  return groupColor(cluster % clusterColorCount);
}

inline constexpr QRgb foregroundColor = 0xff7a1a;
inline constexpr QRgb undecidedColor = 0x2aa4e8;

/// For `position` from 0 to 1.
QRgb viridis(double position);

}  // namespace warplens::widgets
