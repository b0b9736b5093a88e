#include "app/analyses/support/landmarks.hpp"

#include <charconv>
#include <format>

namespace warplens::analyses {
namespace {

struct ClusterName {
  std::string text;
  /// The landmark is empty for a name that has just been given to a cluster's number.
  std::string landmark;
};

std::uint64_t parseLandmark(const std::string& text) {
  std::uint64_t landmark = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), landmark, 16);
  if (error != std::errc() || *end != 0)
    throw ParameterError("landmarks", std::format("\"{}\" is not a landmark that a project has kept", text));
  return landmark;
}

std::vector<ClusterName> namesIn(const Json& parameters) {
  std::vector<ClusterName> names;
  for (const Json& text : parameters["names"]) {
    const Json& landmarks = parameters["landmarks"];
    names.push_back(
        {text, names.size() < landmarks.size() ? landmarks[names.size()].get<std::string>() : ""});
  }
  return names;
}

}  // namespace

Field landmarksField() {
  return {.id = "landmarks",
          .label = "Landmarks",
          .help =
              "For each name, the row that it was given to, as a project keeps it; the name goes where that "
              "row does",
          .kind = FieldKind::text,
          .count = Field::anyCount,
          .inForm = false};
}

Json namesFollowed(const Executor& executor, const DensityTree& tree, const DensityClusters& clusters,
                   const Json& parameters) {
  const std::vector<ClusterName> given = namesIn(parameters);
  const std::size_t count = clusters.clustering.sizes.size();
  std::vector<ClusterName> placed(count);
  for (std::size_t cluster = 0; cluster < std::min(count, given.size()); ++cluster) {
    if (!given[cluster].text.empty() && given[cluster].landmark.empty()) {
      placed[cluster] = {given[cluster].text,
                         std::format("{:x}", landmarkOf(executor, tree, clusters, cluster))};
    }
  }
  // The name of a larger cluster comes earlier, and so wins where two have merged.
  for (const ClusterName& name : given) {
    if (name.text.empty() || name.landmark.empty()) continue;
    const std::optional<std::size_t> cluster =
        clusterAt(executor, tree, clusters, parseLandmark(name.landmark));
    (cluster && placed[*cluster].text.empty() ? placed[*cluster] : placed.emplace_back()) = name;
  }
  while (!placed.empty() && placed.back().text.empty()) placed.pop_back();

  Json followed{{"names", nullptr}, {"landmarks", nullptr}};
  for (const auto& [text, landmark] : placed) {
    followed["names"].push_back(text);
    followed["landmarks"].push_back(landmark);
  }
  return followed;
}

}  // namespace warplens::analyses
