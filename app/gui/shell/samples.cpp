#include "app/gui/shell/samples.hpp"

#include <cmath>

namespace warplens::gui {

std::span<const Sample> samples() {
  static const std::vector<Sample> all{
      {"normal", "Bell curve", "A histogram that follows the mouse", Json::object(), {"histogram"}},
      {"blobs",
       "Blobs",
       "K-means finds seven groups",
       {{"blobs", 7}, {"extent", 26}, {"seed", 1}},
       {"kmeans", {{"k", 7}, {"restarts", 5}}}},
      {"pairs", "Id pairs", "Dedup drops the repeats", Json::object(), {"dedup", {{"unordered", true}}}},
      {"vessels",
       "Vessels",
       "Hysteresis traces faint branches",
       Json::object(),
       {"hysteresis", {{"low", 0.22}, {"high", 0.6}}}},
      {"porous",
       "Porous solid",
       "Hysteresis on a foam",
       Json::object(),
       {"hysteresis", {{"low", 0.55}, {"high", 0.75}}}}};
  return all;
}

void Sample::open(Session& session, const SampleSize& size) const {
  project::Source source{.name = title + " sample", .options = options};
  // About as many possible pairs as rows, so that a good share repeat at any size.
  const Index ids = std::llround(std::ceil(std::sqrt(static_cast<double>(size.rows))));
  source.options.update({{"kind", kind}, {"rows", size.rows}, {"shape", size.shape}, {"ids", ids}});
  session.open(source, first);
}

}  // namespace warplens::gui
