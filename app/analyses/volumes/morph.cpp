#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/segmenting.hpp"
#include "compute/distance/morphology.hpp"

namespace warplens::analyses {
namespace {

constexpr std::array operationNames{"erode", "dilate", "open", "close"};

/// What lies outside the region is neither foreground nor background, so it must wear nothing away.
Mask erodeWithin(const Executor& executor, const Foreground& foreground, const Mask& mask, double radius) {
  const Mask padded =
      foreground.region ? either(executor, mask, inverse(executor, *foreground.region)) : mask;
  return inRegion(executor,
                  morph(executor, padded, foreground.volume.geometry.spacing, Morphology::erode, radius),
                  foreground.region);
}

Mask morphWithin(const Executor& executor, const Foreground& foreground, Morphology operation,
                 double radius) {
  const Vector3& spacing = foreground.volume.geometry.spacing;
  if (!foreground.region) return morph(executor, foreground.mask, spacing, operation, radius);
  Mask mask = foreground.mask;
  if (operation == Morphology::erode || operation == Morphology::open)
    mask = erodeWithin(executor, foreground, mask, radius);
  if (operation != Morphology::erode) mask = morph(executor, mask, spacing, Morphology::dilate, radius);
  return operation == Morphology::close ? erodeWithin(executor, foreground, mask, radius) : mask;
}

Result runMorph(const Executor& executor, const Value& data, const Json& parameters,
                const RunContext& context) {
  const Foreground foreground = Foreground::of(executor, data, context);
  const std::string name = parameters["operation"];
  const auto operation =
      static_cast<Morphology>(std::ranges::find(operationNames, name) - operationNames.begin());
  const double radius = parameters["radius"];
  return describeChange(executor, foreground, morphWithin(executor, foreground, operation, radius),
                        std::format("{} by {}", name, radius));
}

}  // namespace

Analysis morphAnalysis() {
  Field radius = radiusField("The radius of the ball", 1);
  radius.sliderMax = 10;
  radius.sliderStep = 0.5;
  return {{.id = "morph",
           .title = "Grow or shrink",
           .help = "Erode, dilate, open or close a mask by a ball",
           .icon = "morph",
           .purpose = Purpose::refine,
           .keywords = "morphology erosion dilation opening closing despeckle smooth margin",
           .inputs = {maskInput(), withinInput()},
           .outputs = maskOutputs(),
           .fields = {{.id = "operation",
                       .label = "Operation",
                       .help = "Opening erodes and then dilates; closing does the reverse",
                       .kind = FieldKind::choice,
                       .defaultValue = "open",
                       .choices = {{"erode", "Erode: shrink"},
                                   {"dilate", "Dilate: grow"},
                                   {"open", "Open: remove specks"},
                                   {"close", "Close: fill gaps"}}},
                      radius},
           .views = {{ViewKind::overlay}, {ViewKind::fractions, "Profile"}},
           .mainNumber = "fraction"},
          runMorph};
}

}  // namespace warplens::analyses
