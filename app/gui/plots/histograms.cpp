#include "app/gui/plots/histograms.hpp"

namespace warplens::gui {

std::optional<NodeId> findHistogram(const model::Document& document, NodeId table,
                                    const std::string& column) {
  for (const NodeId id : document.stepsOf(table)) {
    const model::Node& step = document.at(id);
    const model::View* view = step.descriptor().findView(model::ViewKind::histogram, DataKind::table);
    if (view != nullptr && step.parameters[view->field(model::Role::column)] == column) return id;
  }
  return std::nullopt;
}

NodeId addHistogram(Workspace& workspace, NodeId table, const std::string& column) {
  const model::Descriptor& analysis = model::analysisWithView(model::ViewKind::histogram, DataKind::table);
  return workspace.addStep(
      table, analysis.id,
      {{analysis.findView(model::ViewKind::histogram, DataKind::table)->field(model::Role::column), column}});
}

}  // namespace warplens::gui
