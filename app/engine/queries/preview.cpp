#include "app/engine/queries/handlers.hpp"
#include "app/engine/sources/sources.hpp"
#include "app/io/files.hpp"
#include "app/model/source_fields.hpp"
#include "compute/core/host_memory.hpp"
#include "compute/rows/gather.hpp"

namespace warplens::engine {
namespace {

/// Gives a volume's first slice, which is on the host, in its true proportions.
model::GreyImage sketchSlice(const Volume& volume) {
  const Vector3 voxels = toVector(volume.shape);
  static constexpr double longestSide = 1024;
  const double aspect = voxels[0] * volume.geometry.spacing[0] / (voxels[1] * volume.geometry.spacing[1]);
  const auto side = [](double share) {
    return static_cast<int>(std::clamp(longestSide * share, 8.0, longestSide));
  };
  model::GreyImage image{side(aspect), side(1 / aspect)};
  const auto valueAt = [&, view = volume.values.view()](Index x, Index y) {
    return view.value(y * volume.shape[1] / image.height * volume.shape[0] +
                      x * volume.shape[0] / image.width);
  };

  // A few extreme voxels should not make the rest one grey.
  std::vector<double> sample;
  for (Index y = 0; y < image.height; y += 4) {
    for (Index x = 0; x < image.width; x += 4) {
      if (std::isfinite(valueAt(x, y))) sample.push_back(valueAt(x, y));
    }
  }
  if (sample.empty()) sample.push_back(0);
  std::ranges::sort(sample);
  const std::size_t outliers = sample.size() / 500;
  const bool hasSpread = sample[outliers] < sample[sample.size() - 1 - outliers];
  const double low = sample[hasSpread ? outliers : 0];
  const double high = sample[sample.size() - 1 - (hasSpread ? outliers : 0)];
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const double level = 255 * (valueAt(x, y) - low) / (high - low);
      image.levels.push_back(
          static_cast<std::uint8_t>(level > 0 ? std::min(level, 255.0) : 0));  // NaN is black.
    }
  }
  return image;
}

}  // namespace

model::PreviewQuery::Answer answer(const QueryContext& context, const model::PreviewQuery& query) {
  const Executor& executor = context.executor;
  std::optional<CellsFile> pasted;
  if (query.cells) pasted.emplace(*query.cells);
  const auto [contents, found, error] =
      io::previewFile(executor, pasted ? pasted->path() : query.path,
                      model::toReadOptions(model::validate(model::fileFields(), query.options)));
  model::FilePreview preview{
      .found = found, .onGpu = executor.onGpu(), .memory = executor.onGpu() ? cuda::budget() : hostMemory()};
  if (error) preview.failure = {error->what(), error->parameter()};
  if (!contents) return preview;

  preview.notes = contents->notes;
  if (const auto* table = std::get_if<Table>(&contents->data)) {
    constexpr Index mostCells = 200'000;
    preview.rows = pageOf(fetchRows(Executor(Device::cpu), *table, 0,
                                    divideUp(mostCells, std::max<Index>(1, std::ssize(table->columns)))));
  } else {
    const auto& volume = std::get<Volume>(contents->data);
    preview.slice = sketchSlice(volume);
    preview.voxelType = volume.values.type();
  }
  return preview;
}

}  // namespace warplens::engine
