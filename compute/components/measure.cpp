#include "compute/components/measure.hpp"

#include <utility>

#include "compute/backend/loops.hpp"
#include "compute/components/feret.hpp"
#include "compute/components/labels.hpp"
#include "compute/components/row_rules.hpp"
#include "compute/components/surface_area.hpp"

namespace warplens {
namespace {

/// Adds columns to a table, and gives where to write them.
struct ColumnMaker {
  const Executor* executor;
  Index rows;
  Table table;

  template <class T>
  T* adopt(const std::string& name, const Buffer<T>& values, ColumnKind kind = ColumnKind::number) {
    table.columns.push_back({name, Array(values), kind});
    return values.data();
  }

  template <class T>
  T* add(const std::string& name, ColumnKind kind = ColumnKind::number) {
    return adopt(name, executor->allocate<T>(rows), kind);
  }

  template <class T>
  std::array<T*, 3> addForAxes(const std::string& name, ColumnKind kind = ColumnKind::number) {
    return {add<T>(name + "_x", kind), add<T>(name + "_y", kind), add<T>(name + "_z", kind)};
  }

  /// Its one word has the code 0.
  std::int32_t* addText(const std::string& name, const std::string& word) {
    auto* codes = add<std::int32_t>(name, ColumnKind::text);
    table.columns.back().dictionary = std::make_shared<const Dictionary>(word);
    return codes;
  }
};

Buffer<measuring::Totals> totalsOf(const Executor& executor, const ArrayView& values, const Labeling& objects,
                                   const std::optional<Mask>& within) {
  using namespace measuring;
  const Mask& mask = objects.mask();
  auto totals = executor.allocate<Totals>(objects.count);
  forEach(executor, objects.count, StartTotals{totals.data()});
  gather(executor, objects, Extremes{mask.shape, values, totals.data()});
  gather(executor, objects, ValueSums{values, totals.data()});
  gather(executor, objects, Moments{mask.shape, totals.data()});
  if (within)
    forEach(executor, mask.words.size(), TouchOutline{objects.view(), within->view(), totals.data()});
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
  const auto ferets = feretDiametersOf(executor, objects, geometry);
  executor.report("Measuring", 1, 3);
  const auto areas = surfaceAreasOf(executor, objects, geometry);
  executor.report("Measuring", 2, 3);
  const auto totals = totalsOf(executor, volume.values.view(), objects, within);

  ColumnMaker columns{&executor, objects.count};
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
      .unit = columns.addText("unit", geometry.lengthUnit()),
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
  forEach(executor, objects.count,
          WriteRows{.labels = objects.view(),
                    .totals = totals.data(),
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
  const Index voxels = voxelCount(objects.mask().shape);
  const Index most = objects.count > 0 ? numberOfRow(executor, objects, objects.count - 1) : 0;
  return executor.makeArray(typeToHold(most), voxels, {}, [&](ArrayWriter out) {
    forEach(executor, voxels, measuring::PaintLabels{objects.view(), 0, out});
  });
}

Index labelAt(const Executor& executor, const Labeling& objects, const Box& box, const Shape& voxel) {
  if (!box.contains(voxel)) return 0;
  const auto label = executor.allocate<Index>(1);
  forEach(executor, 1,
          measuring::PaintLabels{objects.view(), box.placeOf(voxel), {label.data(), ScalarType::int64}});
  return executor.download(label).front();
}

Shape nearestVoxel(const Executor& executor, const Labeling& objects, const Box& box, Index label,
                   const Vector3& point) {
  return box.at(reduce(executor, objects.mask().words.size(),
                       measuring::FindNearestVoxel{objects.view(), box, label, point})
                    .place);
}

Mask maskOfSelected(const Executor& executor, const Labeling& objects, const Selection& selection) {
  Mask kept = Mask::allocate(executor, objects.mask().shape);
  forEach(executor, kept.words.size(),
          measuring::KeepSelected{objects.view(), selection.flags.data(), kept.words.data()});
  return kept;
}

}  // namespace warplens
