#include "app/gui/shell/samples.hpp"

#include <cmath>

namespace warplens::gui {

std::span<const Sample> samples() {
  static const std::vector<Sample> all{{"normal",
                                        "Bell curve",
                                        "A histogram that follows the mouse",
                                        "histogram",
                                        Json::object(),
                                        {"histogram"}},
                                       {"blobs",
                                        "Blobs",
                                        "K-means finds seven groups",
                                        "kmeans",
                                        {{"blobs", 7}, {"extent", 26}, {"seed", 1}},
                                        {"kmeans", {{"k", 7}, {"restarts", 5}}}},
                                       {"pairs",
                                        "Id pairs",
                                        "Dedup drops the repeats",
                                        "dedup",
                                        Json::object(),
                                        {"dedup", {{"unordered", true}}}},
                                       {"vessels",
                                        "Vessels",
                                        "Hysteresis traces faint branches",
                                        "hysteresis",
                                        Json::object(),
                                        {"hysteresis", {{"low", 0.22}, {"high", 0.6}}}},
                                       {"porous",
                                        "Porous solid",
                                        "Hysteresis on a foam",
                                        "volume",
                                        Json::object(),
                                        {"hysteresis", {{"low", 0.55}, {"high", 0.75}}}}};
  return all;
}

void Sample::open(Workspace& workspace, const SampleSize& size) const {
  model::Node source{.name = title + " sample", .parameters = options};
  // About as many possible pairs as rows, so that a good share repeat at any size.
  const Index ids = std::llround(std::ceil(std::sqrt(static_cast<double>(size.rows))));
  source.parameters.update({{"kind", kind}, {"rows", size.rows}, {"shape", size.shape}, {"ids", ids}});
  workspace.open(source, first);
}

}  // namespace warplens::gui
