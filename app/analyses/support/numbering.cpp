#include "app/analyses/support/numbering.hpp"

#include <format>
#include <ranges>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/kmeans/renumber.hpp"

namespace warplens::analyses {
namespace {

/// Matching costs the square of this, and no one names more clusters.
constexpr std::size_t mostNumbered = 256;

struct Pairing {
  double squaredDistance = 0;
  std::int32_t cluster = 0;
  std::int32_t number = 0;
};

std::vector<Pairing> pairingsByDistance(const Clustering& found, const std::vector<std::string>& columns,
                                        const std::vector<double>& earlier,
                                        const std::vector<std::string>& earlierColumns) {
  std::vector<std::pair<std::size_t, std::size_t>> shared;
  for (std::size_t was = 0; was < earlierColumns.size(); ++was) {
    const auto now = std::ranges::find(columns, earlierColumns[was]);
    if (now != columns.end()) shared.emplace_back(now - columns.begin(), was);
  }
  const auto numbers = std::min(std::ssize(earlier) / std::ssize(earlierColumns), std::ssize(found.centers));
  std::vector<Pairing> pairings;
  for (std::int32_t cluster = 0; cluster < std::ssize(found.centers); ++cluster) {
    for (std::int32_t number = 0; number < numbers; ++number) {
      Pairing& pairing = pairings.emplace_back(0, cluster, number);
      for (const auto& [now, was] : shared) {
        const double difference = found.centers[cluster][now] - earlier[number * earlierColumns.size() + was];
        pairing.squaredDistance += std::pow(difference / found.scales[now], 2);
      }
    }
  }
  std::ranges::stable_sort(pairings, {}, &Pairing::squaredDistance);
  return pairings;
}

}  // namespace

std::vector<Field> numberingFields() {
  return {{.id = "numbering",
           .label = "Numbering",
           .help = "Number each cluster as the nearest of these centres: the coordinates of 0, then those of "
                   "1, and so on",
           .kind = FieldKind::number,
           .count = Field::anyCount,
           .inForm = false},
          {.id = "numbering-columns",
           .label = "Columns of the numbering",
           .help = "The columns of those coordinates; the clustered ones by default",
           .kind = FieldKind::text,
           .count = Field::anyCount,
           .inForm = false}};
}

Clustering numberedAsBefore(const Executor& executor, const Clustering& found,
                            const std::vector<std::string>& columns, const Json& parameters) {
  const auto earlier = optionalAt<std::vector<double>>(parameters, "numbering");
  if (!earlier || found.centers.size() > mostNumbered) return found;
  const auto earlierColumns =
      optionalAt<std::vector<std::string>>(parameters, "numbering-columns").value_or(columns);
  if (earlierColumns.empty() || earlier->size() % earlierColumns.size() != 0) {
    throw UsageError("numbering", std::format("numbering needs {} for each centre",
                                              formatCount(std::ssize(earlierColumns), "number")));
  }

  constexpr std::int32_t none = -1;
  std::vector<std::int32_t> numbers(found.centers.size(), none);
  std::vector<bool> taken(numbers.size());
  for (const Pairing& pairing : pairingsByDistance(found, columns, *earlier, earlierColumns)) {
    if (numbers[pairing.cluster] != none || taken[pairing.number]) continue;
    numbers[pairing.cluster] = pairing.number;
    taken[pairing.number] = true;
  }
  // Every earlier number below k is taken by now, so the new clusters follow them.
  auto next = static_cast<std::int32_t>(std::ranges::count(taken, true));
  for (std::int32_t& number : numbers) number = number == none ? next++ : number;
  return renumbered(executor, found, numbers);
}

Json numberingOf(const Clustering& clusters, const std::vector<std::string>& columns) {
  if (clusters.centers.size() > mostNumbered) return Json::object();
  const auto coordinates = clusters.centers | std::views::join;
  return {{"numbering", std::vector(coordinates.begin(), coordinates.end())}, {"numbering-columns", columns}};
}

}  // namespace warplens::analyses
