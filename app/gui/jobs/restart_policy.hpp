#pragma once

#include <set>

#include "app/gui/jobs/engine_process.hpp"
#include "app/model/document.hpp"

namespace warplens::gui {

/// It decides how the next engine is started, so that whatever ended one does not end them all in turn.
class RestartPolicy {
 public:
  /// `running` are the nodes that the engine was computing. Gives false if another is not worth starting.
  bool takeEnd(const EngineProcess::End& end, const std::set<model::NodeId>& running);
  /// All the work has been done, so earlier ends no longer count.
  void takeSuccess();
  /// The node has been computed or changed, or the user wants it tried again.
  void pardon(model::NodeId id) { strikes_.erase(id); }
  /// Gives true if what the GPU was given up for has left the document, so that it is to be used again.
  bool regainsGpu(const model::Document& document);

  /// It says why the GPU has been given up, if it has.
  [[nodiscard]] const std::string& loss() const { return loss_; }
  [[nodiscard]] std::vector<model::NodeId> blocked() const;

 private:
  int endsInARow_ = 0;
  int gpuLossesInARow_ = 0;
  std::map<model::NodeId, int> strikes_;
  std::string loss_;
  std::set<model::NodeId> causesOfLoss_;
};

}  // namespace warplens::gui
