#include "app/analyses/support/phases.hpp"

#include <numeric>

#include "app/analyses/volumes/support/segmenting.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/regions/within.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {
namespace {

Index countedVoxels(const Phases& phases) {
  return std::reduce(phases.sizes.begin(), phases.sizes.end(), phases.missing);
}

Table tabulatePhases(const Executor& executor, const Volume& volume, const Phases& phases) {
  std::vector<Index> numbers(phases.sizes.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  const auto scaled = [&](double factor) {
    std::vector<double> values(phases.sizes.size());
    std::ranges::transform(phases.sizes, values.begin(),
                           [&](Index size) { return static_cast<double>(size) * factor; });
    return Array(executor.upload(values));
  };
  std::vector<double> upperEnds = phases.bounds;
  upperEnds.push_back(notANumber);
  return {{{"cluster", Array(executor.upload(numbers))},
           {"voxels", Array(executor.upload(phases.sizes))},
           {"fraction", scaled(1 / static_cast<double>(countedVoxels(phases)))},
           {"volume", scaled(volume.geometry.voxelVolume())},
           {"center", Array(executor.upload(phases.centers))},
           {"up_to", Array(executor.upload(upperEnds))}}};
}

TextGrid listPhases(const Volume& volume, const Phases& phases) {
  TextGrid grid{{"cluster", "centre", "voxels"}};
  if (volume.geometry.hasSize()) grid.front().emplace_back("volume");
  for (std::size_t phase = 0; phase < phases.sizes.size(); ++phase) {
    grid.push_back({std::to_string(phase), formatNumber(phases.centers[phase], 4),
                    formatShare(phases.sizes[phase], countedVoxels(phases))});
    if (volume.geometry.hasSize()) grid.back().push_back(formatVolume(volume.geometry, phases.sizes[phase]));
  }
  return grid;
}

}  // namespace

Result runPhases(const Executor& executor, const Volume& volume, const Region& region,
                 const Json& parameters) {
  if (parameters["k"].is_null()) throw ParameterError("k", "a volume needs k, and takes no saved centres");
  const Phases phases = findPhases(executor, valuesWithin(executor, volume.values, region),
                                   {parameters["k"], parameters["max-iterations"], parameters["tolerance"]});
  Json centers = Json::array();
  for (const double center : phases.centers) centers.push_back(Json::array({center}));
  return {.report = {{"centers", centers},
                     {"sizes", phases.sizes},
                     {"thresholds", phases.bounds},
                     {"inertia", phases.inertia},
                     {"iterations", phases.iterations},
                     {"converged", phases.converged},
                     {"missing", phases.missing}},
          .headlines = {{"Clusters", formatCount(std::ssize(phases.sizes))},
                        {"Iterations", formatCount(phases.iterations)},
                        {"Converged", phases.converged ? "Yes" : "No"},
                        {"Inertia", formatNumber(phases.inertia)},
                        {"Voxels left out", formatShare(phases.missing, countedVoxels(phases))}},
          .details = [volume, phases] { return listPhases(volume, phases); },
          .output = VoxelLabels{.volume = volume, .content = phases, .region = region},
          .extras = {{"profile",
                      [volume, phases](const Executor& where) {
                        return ownShare(where, tabulatePhases(where, volume, phases));
                      }}},
          .view = model::PhaseData{phases.sizes, phases.bounds}};
}

}  // namespace warplens::analyses
