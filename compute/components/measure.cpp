#include "compute/components/measure.hpp"

#include <utility>

#include "compute/backend/loops.hpp"
#include "compute/components/labels.hpp"
#include "compute/components/measure_rules.hpp"

namespace warplens {
namespace {

/// Adds columns to a table, and gives where to write them.
struct ColumnMaker {
  const Executor* executor;
  Index rows;
  Table table;

  template <class T>
  T* add(const std::string& name, ColumnKind kind = ColumnKind::number) {
    const auto values = executor->allocate<T>(rows);
    table.columns.push_back({name, Array(values), kind});
    return values.data();
  }

  template <class T>
  std::array<T*, 3> addForAxes(const std::string& name) {
    return {add<T>(name + "_x"), add<T>(name + "_y"), add<T>(name + "_z")};
  }
};

double pixelAreaOf(const Volume& volume) {
  const auto* thin = std::ranges::find(volume.shape, 1);
  return thin == volume.shape.end()
             ? 0
             : volume.geometry.voxelVolume() / volume.geometry.spacing.at(thin - volume.shape.begin());
}

ScalarType typeToHold(Index most) {
  if (std::in_range<std::uint8_t>(most)) return ScalarType::uint8;
  if (std::in_range<std::uint16_t>(most)) return ScalarType::uint16;
  return std::in_range<std::uint32_t>(most) ? ScalarType::uint32 : ScalarType::uint64;
}

}  // namespace

Table measureObjects(const Executor& executor, const Volume& volume, const Labeling& objects,
                     const std::optional<Mask>& /*within*/) {
  using namespace measuring;
  constexpr Index cost = wordsPerBlock * wordBits;
  const Index blocks = divideUp(objects.mask().words.size(), wordsPerBlock);
  const ArrayView values = volume.values.view();
  const auto totals = executor.allocate<Totals>(objects.count);
  forEach(executor, objects.count, StartTotals{totals.data()});
  executor.report("Measuring", 0, 2);
  forEach(executor, blocks, Gather<Extremes>{objects.view(), {volume.shape, values, totals.data()}}, cost);
  executor.report("Measuring", 1, 2);
  forEach(executor, blocks, Gather<ValueSums>{objects.view(), {values, totals.data()}}, cost);

  ColumnMaker columns{&executor, objects.count};
  const ObjectColumns out{.label = columns.add<Index>("label"),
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
                          .touchesBorder = columns.add<std::uint8_t>("touches_border", ColumnKind::boolean)};
  forEach(executor, objects.count,
          WriteRows{totals.data(), volume.box(), volume.geometry.affine(), values.rescale,
                    volume.geometry.voxelVolume(), pixelAreaOf(volume), out});
  columns.table.columns.push_back({"unit", Array(executor.filled<std::int32_t>(objects.count)),
                                   ColumnKind::text,
                                   std::make_shared<const Dictionary>(1, volume.geometry.lengthUnit())});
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
