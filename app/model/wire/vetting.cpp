#include "app/model/wire/vetting.hpp"

namespace warplens::model {
namespace {

bool hasChosenNumber(const ResultInfo& result, const std::string& id) {
  return result.chosen.contains(id) && result.chosen[id].is_number();
}

bool hasChosenPoint(const ResultInfo& result, const std::string& id) {
  if (!result.chosen.contains(id)) return false;
  const Json& point = result.chosen[id];
  return point.is_array() && point.size() == 3 && std::ranges::all_of(point, &Json::is_number);
}

bool canBeDrawn(const ResultInfo& result, const View& view) {
  const ViewData& data = result.view;
  switch (view.kind) {
    case ViewKind::histogram: return std::holds_alternative<HistogramData>(data);
    case ViewKind::chart: return std::holds_alternative<ChartData>(data);
    case ViewKind::clusters:
    case ViewKind::convergence: return std::holds_alternative<ClusterData>(data);
    case ViewKind::matches: return std::holds_alternative<MatchData>(data);
    case ViewKind::beforeAfter: return std::holds_alternative<BeforeAfterData>(data);
    case ViewKind::curve: return std::holds_alternative<CurveData>(data);
    case ViewKind::thresholds:
      return hasChosenNumber(result, view.field(Role::low)) &&
             hasChosenNumber(result, view.field(Role::high));
    case ViewKind::ruler:
      return hasChosenPoint(result, view.field(Role::from)) && hasChosenPoint(result, view.field(Role::to));
    default: return true;
  }
}

bool isValid(const Json& settled, const Descriptor& analysis) {
  if (!settled.is_object()) return false;
  return std::ranges::all_of(settled.get_ref<const Json::object_t&>(), [&](const auto& entry) {
    const auto& [id, value] = entry;
    const Field* field = findField(analysis.fields, id);
    return field != nullptr && field->kind != FieldKind::file && (value.is_null() || field->accepts(value));
  });
}

}  // namespace

NodeState vetted(NodeState state, const Descriptor& analysis, std::optional<DataKind> input) {
  if (!state.result) return state;
  for (const View& view : analysis.views) {
    if ((!view.onlyFor || view.onlyFor == input) && !canBeDrawn(*state.result, view))
      return {.status = Status::failed, .failure = {"the engine sent a result that does not suit this step"}};
  }
  if (!isValid(state.result->settled, analysis)) {
    ResultInfo unsettled = *state.result;
    unsettled.settled = Json::object();
    state.result = std::make_shared<const ResultInfo>(std::move(unsettled));
  }
  return state;
}

}  // namespace warplens::model
