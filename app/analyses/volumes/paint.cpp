#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/segmenting.hpp"
#include "app/model/strokes.hpp"
#include "base/format.hpp"
#include "compute/regions/draw.hpp"

namespace warplens::analyses {
namespace {

Result runPaint(const Executor& executor, const Value& data, const Json& parameters,
                const RunContext& context) {
  const Foreground foreground = Foreground::of(executor, data, context);
  const std::vector<Stroke> strokes = model::strokesOf(parameters["strokes"]);
  Result result =
      describeChange(executor, foreground, drawStrokes(executor, foreground.volume, foreground.mask, strokes),
                     formatCount(std::ssize(strokes), "stroke"));
  if (parameters["tool"] != "brush") result.unused = {"radius"};
  return result;
}

}  // namespace

Analysis paintAnalysis() {
  Field radius = radiusField("The radius of the next stroke of the brush", 3);
  radius.sliderMax = 30;
  return {{.id = "paint",
           .title = "Brush and scissors",
           .help = "Mend a mask by hand: drag on a slice, or with the scissors also in 3D",
           .icon = "paint",
           .purpose = Purpose::refine,
           .keywords = "paint draw erase eraser cut lasso edit manual",
           .inputs = {maskInput(), withinInput()},
           .outputs = maskOutputs(),
           .fields = {{.id = "tool",
                       .label = "Tool",
                       .help = "In the window, the tool of the next stroke",
                       .kind = FieldKind::choice,
                       .defaultValue = "brush",
                       .choices = {{"brush", "Brush"}, {"loop", "Scissors"}}},
                      {.id = "effect",
                       .label = "Effect",
                       .help = "In the window, what the next stroke does to the voxels that it covers",
                       .kind = FieldKind::choice,
                       .defaultValue = "erase",
                       .choices = {{"add", "Add"}, {"erase", "Erase"}, {"keep", "Erase all else"}}},
                      radius,
                      {.id = "flat",
                       .label = "Only in the one slice",
                       .help = "Otherwise the brush is a ball, and the scissors cut through all slices",
                       .defaultValue = false},
                      {.id = "strokes",
                       .label = "Strokes",
                       .help = "The strokes, in their order",
                       .kind = FieldKind::strokes,
                       .holdsPlaces = true}},
           .views = {{ViewKind::overlay},
                     {ViewKind::fractions, "Profile"},
                     {.kind = ViewKind::strokes,
                      .fields = {{Role::strokes, "strokes"},
                                 {Role::choice, "tool"},
                                 {Role::effect, "effect"},
                                 {Role::radius, "radius"},
                                 {Role::flat, "flat"}}}},
           .mainNumber = "fraction"},
          runPaint};
}

}  // namespace warplens::analyses
