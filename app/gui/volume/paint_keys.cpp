#include "app/gui/volume/paint_keys.hpp"

#include <numeric>

#include "base/format.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

void addKey(PaintKeys& keys, int paint, const QString& name, const QColor& color, std::uint8_t alphaIn3d) {
  if (keys.names.size() <= paint) keys.names.resize(paint + 1);
  keys.names[paint] = name;
  keys.onSlices.at(paint) = toRgba(color, PaintKeys::solid);
  keys.inScene.at(paint) = toRgba(color, alphaIn3d);
}

void addListedKey(PaintKeys& keys, int paint, const QString& name, const QColor& color, std::uint8_t body) {
  addKey(keys, paint, name, color, body);
  keys.legend.push_back({name, {color}});
  if (body > 0) keys.sceneLegend.push_back({name, {color}});
}

void addClusterKeys(PaintKeys& keys, int clusters, const std::function<std::uint8_t(int)>& body) {
  constexpr int mostListed = 10;
  for (int cluster = 0; cluster < clusters; ++cluster) {
    (cluster < mostListed ? addListedKey : addKey)(keys, cluster + 1, QObject::tr("Cluster %1").arg(cluster),
                                                   widgets::clusterColor(cluster), body(cluster));
  }
  if (clusters > mostListed) keys.legend.push_back({.text = QObject::tr("and more")});
}

void addUnselectedKey(PaintKeys& keys, ObjectPalette palette) {
  addListedKey(keys, palette.unselected(), QObject::tr("Not selected"),
               QColor(widgets::noGroupColor).darker(130), PaintKeys::faint);
  // A haze of the darker grey would not show.
  keys.inScene.at(palette.unselected()) = toRgba(Qt::lightGray, PaintKeys::faint);
}

/// Paler than the clusters', and far apart for labels that are near.
QColor labelColor(int number) {
  constexpr float goldenTurn = 0.618034F;
  return QColor::fromHsvF(std::fmod(0.08F + goldenTurn * static_cast<float>(number), 1.0F), 0.6F, 1);
}

}  // namespace

widgets::Rgba toRgba(const QColor& color, std::uint8_t alpha) {
  const auto byte = [](int channel) { return static_cast<std::uint8_t>(channel); };
  return {byte(color.red()), byte(color.green()), byte(color.blue()), alpha};
}

PaintKeys keysOfSegmentation(const model::SegmentationData& segmentation) {
  PaintKeys keys{.names = {QObject::tr("Background")}};
  const auto add = [&](VoxelClass kind, const QString& name, QRgb color, bool isForeground) {
    addListedKey(keys, static_cast<int>(kind), name, color, 0);
    // The weak voxels coat the strong ones, so in 3D their colours would say nothing.
    if (isForeground)
      keys.inScene.at(static_cast<int>(kind)) = toRgba(widgets::foregroundColor, PaintKeys::solid);
  };
  const bool classifies = segmentation.leavesUndecided;
  add(VoxelClass::strong, QObject::tr("Strong"), widgets::foregroundColor, true);
  if (!classifies) add(VoxelClass::weakKept, QObject::tr("Weak, kept"), widgets::weakKeptColor, true);
  add(VoxelClass::weakDropped, classifies ? QObject::tr("Between") : QObject::tr("Weak, dropped"),
      widgets::undecidedColor, false);
  if (segmentation.dropsObjects)
    add(VoxelClass::cleanedAway, QObject::tr("Cleaned away"), widgets::cleanedAwayColor, false);
  if (segmentation.fillsHoles) add(VoxelClass::filled, QObject::tr("Filled"), widgets::filledColor, true);
  keys.sceneLegend = {{QObject::tr("Foreground"), {widgets::foregroundColor}}};
  return keys;
}

PaintKeys keysOfMask(const model::MaskData& mask) {
  constexpr std::array<QRgb, 6> colors{0, widgets::foregroundColor,  widgets::undecidedColor,
                                       0, widgets::cleanedAwayColor, widgets::filledColor};
  PaintKeys keys{.names = {QObject::tr("Background")}};
  for (int paint = 1; paint < std::ssize(colors); ++paint) {
    if (mask.names.at(paint).empty()) continue;
    const bool isRemoved = paint == static_cast<int>(VoxelClass::cleanedAway);
    addListedKey(keys, paint, widgets::toQt(mask.names.at(paint)), colors.at(paint),
                 isRemoved ? 0 : PaintKeys::solid);
  }
  return keys;
}

PaintKeys keysOfRegion() {
  PaintKeys keys;
  addListedKey(keys, 1, QObject::tr("Region"), widgets::undecidedColor, PaintKeys::solid);
  keys.onSlices[1][3] = PaintKeys::faint;
  return keys;
}

PaintKeys keysOfRamp(const QString& title, Interval range, Interval extent, bool hasSelection) {
  const auto toText = [&](double share, double precision) {
    return widgets::toQt(
        formatNumber(roundToPrecision(range.low + share * range.width(), precision * range.width())));
  };
  PaintKeys keys{.highlights = hasSelection};
  for (int step = 0; step < rampColors; ++step) {
    const double share = (step + 0.5) / rampColors;
    addKey(keys, step + 1, QObject::tr("%1: about %2").arg(title, toText(share, 0.05)),
           widgets::viridis(share), PaintKeys::solid);
  }
  addKey(keys, rampPalette.noCluster(), QObject::tr("No value"), widgets::noGroupColor, PaintKeys::solid);
  const std::vector<QRgb>& stops = widgets::colorMaps().back().stops;
  const QString low = QString(extent.low < range.low ? "≤ " : "") + toText(0, 0.01);
  const QString high = QString(extent.high > range.high ? "≥ " : "") + toText(1, 0.01);
  keys.legend = keys.sceneLegend = {{.text = title + ':'}, {high, {stops.begin(), stops.end()}, low}};
  if (hasSelection) addUnselectedKey(keys, rampPalette);
  return keys;
}

PaintKeys keysOfPhases(const model::PhaseData& phases) {
  const auto count = static_cast<int>(phases.sizes.size());
  const auto largest = static_cast<int>(std::ranges::max_element(phases.sizes) - phases.sizes.begin());
  const int brightest = largest == count - 1 ? count - 2 : count - 1;
  PaintKeys keys{.clusterBounds = phases.bounds};
  addClusterKeys(keys, count, [=](int phase) -> std::uint8_t {
    if (phase == largest) return 0;
    return phase == brightest ? PaintKeys::solid : PaintKeys::faint;
  });
  return keys;
}

ObjectPalette objectPalette(bool clustered) {
  // A multiple of the clusters' colours, so that they repeat as in the plots.
  return {clustered ? 12 * widgets::clusterColorCount : 13};
}

PaintKeys keysOfObjects(const model::ClusterData* clusters, bool hasSelection) {
  const ObjectPalette palette = objectPalette(clusters != nullptr);
  PaintKeys keys{.highlights = hasSelection};
  if (clusters != nullptr) {
    addClusterKeys(keys, std::min(static_cast<int>(clusters->sizes.size()), palette.colors),
                   [](int /*cluster*/) { return PaintKeys::solid; });
    const bool hasNoise = std::reduce(clusters->sizes.begin(), clusters->sizes.end()) < clusters->rows;
    (hasNoise ? addListedKey : addKey)(keys, palette.noCluster(), QObject::tr("No cluster"),
                                       widgets::noGroupColor, PaintKeys::solid);
  } else {
    for (int number = 0; number < palette.colors; ++number)
      addKey(keys, number + 1, {}, labelColor(number), PaintKeys::solid);
    keys.legend =
        keys.sceneLegend = {{hasSelection ? QObject::tr("Selected objects") : QObject::tr("Objects"),
                             {labelColor(0), labelColor(1), labelColor(2)}}};
  }
  if (hasSelection) addUnselectedKey(keys, palette);
  return keys;
}

}  // namespace warplens::gui
