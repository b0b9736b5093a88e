#include "app/model/wire/soundness.hpp"

namespace warplens::model {
namespace {

bool isEmptyOr(const auto& list, std::size_t size) {
  return list.empty() || list.size() == size;
}

bool allHave(const auto& lists, std::size_t size) {
  return std::ranges::all_of(lists, [size](const auto& list) { return list.size() == size; });
}

/// The limits keep every product of its sides within an Index.
bool isSoundShape(const Shape& shape) {
  double voxels = 1;
  for (const Index side : shape)
    voxels *= side >= 1 && side <= INT_MAX ? static_cast<double>(side) : infinity;
  return voxels < 1e18;
}

bool isSoundBox(const Box& box) {
  return isSoundShape(box.shape) &&
         std::ranges::all_of(box.first, [](Index first) { return first >= 0 && first <= INT_MAX; });
}

/// Gives a size that no list has if a side is negative.
std::size_t pixelCount(int width, int height) {
  return width >= 0 && height >= 0 ? static_cast<std::size_t>(Index{width} * height) : SIZE_MAX;
}

bool fitsBins(const SplitCounts& counts, const SplitSums& sums, const Histogram& histogram) {
  return allHave(counts, histogram.counts.size()) && allHave(sums, histogram.counts.size());
}

}  // namespace

bool isSound(ScalarType type) {
  return type <= ScalarType::float64;
}

bool isSound(ColumnKind kind) {
  return kind <= ColumnKind::text;
}

bool isSound(CalendarPart part) {
  return part <= CalendarPart::weekday;
}

bool isSound(Closed closed) {
  return closed <= Closed::right;
}

bool isSound(Normalize normalize) {
  return normalize <= Normalize::density;
}

bool isSound(ChartForm form) {
  return form <= ChartForm::correlations;
}

bool isSound(Status status) {
  return status <= Status::cancelled;
}

bool isSound(const Solid& solid) {
  return solid.kind <= Solid::Kind::box && solid.axis >= 0 && solid.axis < 3;
}

bool isSound(const Categories& categories) {
  return categories.count >= 0 && categories.stride >= 1;
}

bool isSound(const TableInfo& table) {
  return table.rows >= 0 && !table.columns.empty();
}

bool isSound(const VolumeInfo& volume) {
  const Box& box = volume.box;
  return isSoundShape(volume.shape) && isSoundBox(box) &&
         volume.wholeBox().contains({box.last(0), box.last(1), box.last(2)});
}

bool isSound(const TextGrid& grid) {
  return grid.empty() || allHave(grid, grid.front().size());
}

bool isSound(const TextPlace& place) {
  return place.begin <= place.end && place.begin <= place.text.size();
}

bool isSound(const Histogram& histogram) {
  return histogram.edges.size() == histogram.counts.size() + 1 ||
         (histogram.edges.empty() && histogram.counts.empty());
}

bool isSound(const HistogramData& counted) {
  return !counted.histogram.counts.empty() && isEmptyOr(counted.sums, counted.histogram.counts.size()) &&
         fitsBins(counted.split, counted.splitSums, counted.histogram);
}

bool isSound(const LinkedHistogram& linked) {
  return fitsBins(linked.selected, linked.selectedSums, linked.whole.histogram);
}

bool isSound(const Distribution& distribution) {
  return isEmptyOr(distribution.volumeShares, distribution.histogram.counts.size());
}

bool isSound(const ClusterData& clusters) {
  return std::ranges::all_of(clusters.features, [&](const ClusterData::Feature& feature) {
    return feature.means.size() == clusters.sizes.size() && isEmptyOr(feature.centers, clusters.sizes.size());
  });
}

bool isSound(const SweepData& sweep) {
  return !sweep.ks.empty() && sweep.inertias.size() == sweep.ks.size() &&
         sweep.silhouettes.size() == sweep.ks.size();
}

bool isSound(const ChartData& chart) {
  return chart.cells.size() == chart.across.places.size() * chart.seriesCount();
}

bool isSound(const CurveData& curve) {
  return curve.xs.size() == curve.ys.size();
}

bool isSound(const ThresholdCurve& curve) {
  return curve.fractions.size() == curve.thresholds.size() && curve.objects.size() == curve.thresholds.size();
}

bool isSound(const ComparedColumn& compared) {
  return std::min(compared.sharesA.size(), compared.sharesB.size()) >= compared.categories.size();
}

bool isSound(const RowPage& page) {
  return allHave(page.cells, page.columns.size()) && isEmptyOr(page.places, page.cells.size()) &&
         isEmptyOr(page.selected, page.cells.size()) && page.first >= 0 && page.total >= 0;
}

bool isSound(const GreyImage& image) {
  return image.levels.size() == pixelCount(image.width, image.height);
}

bool isSound(const Density& density) {
  const std::size_t cells = pixelCount(density.viewport.width, density.viewport.height);
  return density.levels.size() == cells && isEmptyOr(density.layers, cells) &&
         isEmptyOr(density.shades, cells);
}

bool isSound(const ScatterAnswer& scatter) {
  if (std::ranges::any_of(scatter.markers, [](const Marker& marker) { return marker.group < 0; }))
    return false;
  if (!scatter.density) return true;
  const Density& density = *scatter.density;
  return (!scatter.shades || density.shades.size() == density.levels.size()) &&
         (!scatter.groups || density.layers.size() == density.levels.size());
}

bool isSound(const SliceAnswer& slice) {
  return slice.stride >= 1 && slice.stride <= mostStride;
}

bool isSound(const SceneAnswer& scene) {
  const CellLayout& cells = scene.cells;
  if (!isSoundShape(cells.shape) || !isSoundShape(cells.step) || !isSoundBox(cells.box)) return false;
  const auto count = static_cast<std::size_t>(voxelCount(cells.shape));
  return isEmptyOr(scene.values, count) && isEmptyOr(scene.painted.paints, count) &&
         scene.painted.opacities.size() == scene.painted.paints.size();
}

bool isSound(const StagedFile& file) {
  return staysWithin(file.name) && file.bytes >= 0;
}

}  // namespace warplens::model
