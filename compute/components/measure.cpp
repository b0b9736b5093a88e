#include "compute/components/measure.hpp"

#include <utility>

#include "compute/backend/column_maker.hpp"
#include "compute/backend/loops.hpp"
#include "compute/components/feret.hpp"
#include "compute/components/labels.hpp"
#include "compute/components/row_rules.hpp"
#include "compute/components/surface_area.hpp"

namespace warplens {
namespace {

/// Each has an element for each row. They are made in turn, so that a rank whose slab has most of the objects
/// never holds them all for its parts.
struct ObjectTotals {
  Buffer<measuring::Extent> extents;
  Buffer<measuring::Values> ranges;
  Buffer<measuring::Distances> distances;
  Buffer<measuring::Products> products;
};

ObjectTotals totalsOf(const Executor& executor, const ArrayView& values, const measuring::Parts& parts,
                      const std::optional<Mask>& within) {
  using namespace measuring;
  const Mask& mask = parts.objects().mask();
  ObjectTotals totals{startValues<Extent>(executor, parts.count()),
                      startValues<Values>(executor, parts.count())};
  gather(executor, parts,
         Extremes{mask.shape, parts.firstVoxel(), values, totals.extents.data(), totals.ranges.data()});
  if (within) {
    const Mask outline = onBorder(executor, mask, within);
    forEach(executor, mask.words.size(),
            TouchOutline{parts.view(), outline.words.data(), totals.extents.data()});
  }
  totals.extents = parts.toRows<Extent>(executor, totals.extents);
  totals.ranges = parts.toRows<Values>(executor, totals.ranges);

  totals.products = startValues<Products>(executor, parts.count());
  gather(executor, parts, Moments{mask.shape, parts.firstVoxel(), totals.products.data()});
  totals.products = parts.toRows<Products>(executor, totals.products);

  const Buffer<Values> ranges = parts.toParts(executor, totals.ranges);
  totals.distances = startValues<Distances>(executor, parts.count());
  gather(executor, parts, ValueSums{values, ranges.data(), totals.distances.data()});
  totals.distances = parts.toRows<Distances>(executor, totals.distances);
  return totals;
}

ScalarType typeToHold(Index most) {
  if (std::in_range<std::uint8_t>(most)) return ScalarType::uint8;
  if (std::in_range<std::uint16_t>(most)) return ScalarType::uint16;
  return std::in_range<std::uint32_t>(most) ? ScalarType::uint32 : ScalarType::uint64;
}

}  // namespace

Table measureObjects(const Executor& executor, const Volume& volume, const Labeling& objects,
                     const std::optional<Mask>& within) {
  using namespace measuring;
  const Geometry& geometry = volume.geometry;
  executor.report("Measuring", 0, 3);
  const Parts parts(executor, objects);
  const auto ferets = feretDiametersOf(executor, parts, geometry);
  executor.report("Measuring", 1, 3);
  const auto areas = surfaceAreasOf(executor, parts, geometry);
  executor.report("Measuring", 2, 3);
  const ObjectTotals totals = totalsOf(executor, volume.values.view(), parts, within);

  const std::string unit = geometry.lengthUnit();
  ColumnMaker columns{&executor, parts.rows().size()};
  const ObjectColumns out{
      .label = columns.add<Index>("label"),
      .voxels = columns.add<Index>("voxels"),
      .volume = columns.add<double>("volume"),
      .diameter = columns.add<double>("diameter"),
      .mean = columns.add<double>("mean"),
      .min = columns.add<double>("min"),
      .max = columns.add<double>("max"),
      .centroid = columns.addForAxes<double>("centroid"),
      .position = columns.addForAxes<double>("position"),
      .first = columns.addForAxes<Index>("first"),
      .last = columns.addForAxes<Index>("last"),
      .touchesBorder = columns.add<std::uint8_t>("touches_border", ColumnKind::boolean),
      .unit = columns.addText("unit", std::array{unit.c_str()}),
      .deviation = columns.add<double>("deviation"),
      .sum = columns.add<double>("sum"),
      .surfaceArea = columns.adopt("surface_area", areas),
      .sphericity = columns.add<double>("sphericity"),
      .axes = {columns.add<double>("axis_1"), columns.add<double>("axis_2"), columns.add<double>("axis_3")},
      .azimuth = columns.add<double>("azimuth"),
      .elevation = columns.add<double>("elevation"),
      .feret = columns.adopt("feret", ferets),
      .spans = columns.addForAxes<std::uint8_t>("spans", ColumnKind::boolean)};
  const int thinAxis = thinAxisOf(volume.shape);
  forEach(executor, columns.rows,
          WriteRows{.labels = objects.view(),
                    .firstRow = parts.rows().begin,
                    .extents = totals.extents.data(),
                    .ranges = totals.ranges.data(),
                    .distances = totals.distances.data(),
                    .products = totals.products.data(),
                    .box = volume.box(),
                    .bounds = within ? boundsOf(executor, *within) : Box{{}, volume.shape},
                    .affine = geometry.affine(),
                    .rescale = volume.values.rescale(),
                    .voxelVolume = geometry.voxelVolume(),
                    .pixelArea = thinAxis < 0 ? 0 : geometry.voxelVolume() / geometry.spacing.at(thinAxis),
                    .out = out});
  return columns.table;
}

Array paintLabels(const Executor& executor, const Labeling& objects) {
  const Index voxels = objects.runs.slab.voxels().size();
  const Index most = objects.count > 0 ? numberOfRow(executor, objects, objects.count - 1) : 0;
  return executor.makeArray(typeToHold(most), voxels, {}, [&](ArrayWriter out) {
    forEach(executor, voxels, measuring::PaintLabels{objects.view(), 0, out});
  });
}

Index labelAt(const Executor& executor, const Labeling& objects, const Box& box, const Shape& voxel) {
  if (!box.contains(voxel)) return 0;
  const Range own = objects.runs.slab.voxels();
  const Index place = box.placeOf(voxel);
  const auto label = executor.filled<Index>(1);
  forEach(executor, own.contains(place) ? 1 : 0,
          measuring::PaintLabels{objects.view(), place - own.begin, {label.data(), ScalarType::int64}});
  return executor.shards().sum(executor.download(label).front());
}

Shape nearestVoxel(const Executor& executor, const Labeling& objects, const Box& box, Index label,
                   const Vector3& point) {
  return box.at(
      reduce(executor, objects.mask().words.size(),
             measuring::FindNearestVoxel{objects.view(), objects.runs.slab.voxels().begin, box, label, point})
          .place);
}

Mask maskOfSelected(const Executor& executor, const Labeling& objects, const Selection& selection) {
  const measuring::Parts parts(executor, objects);
  const auto flags = parts.flagsOf(executor, selection);
  Mask kept = Mask::allocate(executor, objects.mask().shape);
  forEach(executor, kept.words.size(),
          measuring::KeepSelected{parts.view(), flags.data(), kept.words.data()});
  return kept;
}

}  // namespace warplens
