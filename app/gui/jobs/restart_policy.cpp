#include "app/gui/jobs/restart_policy.hpp"

namespace warplens::gui {

bool RestartPolicy::takeEnd(const EngineProcess::End& end, const std::set<model::NodeId>& running) {
  constexpr int mostEndsInARow = 5;
  // A new process often mends a GPU that has failed, so that gets a second try.
  if (end.status == model::tooLargeForGpuStatus ||
      (end.status == model::gpuLostStatus && ++gpuLossesInARow_ > 1)) {
    loss_ = end.reason;
    causesOfLoss_ = running;
  } else if (end.status != model::gpuLostStatus) {
    for (const model::NodeId id : running) ++strikes_[id];
  }
  if (++endsInARow_ < mostEndsInARow) return true;
  endsInARow_ = 0;
  return false;
}

void RestartPolicy::takeSuccess() {
  endsInARow_ = gpuLossesInARow_ = 0;
}

bool RestartPolicy::regainsGpu(const model::Document& document) {
  if (causesOfLoss_.empty() ||
      std::ranges::all_of(causesOfLoss_, std::bind_front(&model::Document::has, &document)))
    return false;
  causesOfLoss_.clear();
  loss_.clear();
  return true;
}

std::vector<model::NodeId> RestartPolicy::blocked() const {
  std::vector<model::NodeId> ids;
  for (const auto& [id, strikes] : strikes_) {
    if (strikes > 1) ids.push_back(id);
  }
  return ids;
}

}  // namespace warplens::gui
