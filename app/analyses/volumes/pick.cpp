#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/objects.hpp"
#include "base/format.hpp"
#include "compute/components/labels.hpp"
#include "compute/components/measure.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/regions/objects.hpp"

namespace warplens::analyses {
namespace {

std::vector<Shape> voxelsAt(const Json& indices) {
  if (indices.size() % 3 != 0) throw UsageError("at", "each voxel needs three indices");
  std::vector<Shape> voxels;
  for (std::size_t i = 0; i < indices.size(); i += 3)
    voxels.push_back({indices[i], indices[i + 1], indices[i + 2]});
  return voxels;
}

Result runPick(const Executor& executor, const Value& data, const Json& parameters,
               const RunContext& context) {
  const auto* file = std::get_if<Volume>(&data);
  const Foreground foreground =
      Foreground::of(executor, file != nullptr ? asMaskOrLabels(executor, *file) : data, context);
  const Labeling objects = foreground.objects(executor);
  const std::string condition = optionalAt<std::string>(parameters, "condition").value_or("");
  const std::vector<Shape> voxels = voxelsAt(parameters["at"]);
  if (condition.empty() && voxels.empty()) return describeLabels(executor, foreground, objects);

  Mask chosen =
      maskOfSelected(executor, objects, objectsAt(executor, objects, foreground.volume.box(), voxels));
  if (!condition.empty() && objects.count > 0) {
    const auto values = context.inputs.find("values");
    const Table table = tabulateObjects(
        executor, foreground, objects,
        values != context.inputs.end() ? std::get<Volume>(values->second) : foreground.volume);
    chosen = either(executor, chosen,
                    maskOfSelected(executor, objects, selectRows(executor, table, {condition, "condition"})));
  }
  const bool keeps = parameters["action"] == "keep";
  const Labeling left = restrictedTo(executor, objects, keeps ? chosen : inverse(executor, chosen));
  Result result = describeLabels(executor, foreground, left);
  result.report["deleted"] = objects.count - left.count;
  result.headlines.insert(result.headlines.begin() + 1, {"Deleted", formatCount(objects.count - left.count)});
  result.line =
      std::format("{} {}; {} left", keeps ? "keep" : "delete",
                  condition.empty() ? formatCount(std::ssize(voxels)) + " picked" : condition, result.line);
  return result;
}

}  // namespace

Analysis pickAnalysis() {
  return {
      {.id = "pick",
       .title = "Keep or delete objects",
       .help = "Keep or delete some objects. Select them among the Objects, and right-click a slice",
       .icon = "keep",
       .purpose = Purpose::refine,
       .keywords = "filter remove selected exclude small islands sieve",
       .inputs = {maskInput(model::dataInput, "Objects of"),
                  {.id = "values",
                   .accepts = {PortKind::volume},
                   .label = "Values of",
                   .help = "The scan whose values the condition reads",
                   .noneLabel = "Their own volume"},
                  withinInput()},
       .outputs = labelOutputs(),
       .fields = {{.id = "action",
                   .label = "Action",
                   .help = "What to do with the objects that are picked",
                   .kind = FieldKind::choice,
                   .defaultValue = "delete",
                   .choices = {{"delete", "Delete them"}, {"keep", "Keep only them"}}},
                  {.id = "condition",
                   .label = "Condition",
                   .help = "Pick the objects whose measurements meet this condition, such as 'diameter < 5'",
                   .kind = FieldKind::expression,
                   .words = {"label",      "voxels",       "volume",     "diameter",       "mean",
                             "min",        "max",          "centroid_x", "centroid_y",     "centroid_z",
                             "position_x", "position_y",   "position_z", "touches_border", "deviation",
                             "sum",        "surface_area", "sphericity", "axis_1",         "axis_2",
                             "axis_3",     "azimuth",      "elevation",  "feret",          "spans_x",
                             "spans_y",    "spans_z"}},
                  {.id = "at",
                   .label = "Voxels",
                   .help = "Pick the objects that have these voxels, each given as x,y,z",
                   .kind = FieldKind::integer,
                   .count = Field::anyCount,
                   .min = 0,
                   .max = 1e15,
                   .inForm = false,
                   .holdsPlaces = true}},
       .views = objectViews(),
       .mainNumber = "objects"},
      runPick};
}

}  // namespace warplens::analyses
