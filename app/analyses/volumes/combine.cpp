#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/segmenting.hpp"

namespace warplens::analyses {
namespace {

Result runCombine(const Executor& executor, const Value& data, const Json& parameters,
                  const RunContext& context) {
  const Foreground first = Foreground::of(executor, data, context);
  const Mask second = Foreground::of(executor, context.inputs.at("with")).mask;
  const std::string operation = parameters["operation"];
  const std::map<std::string, decltype(&both)> operations{
      {"and", both}, {"or", either}, {"subtract", without}};
  return describeChange(executor, first, operations.at(operation)(executor, first.mask, second), operation);
}

}  // namespace

Analysis combineAnalysis() {
  return {{.id = "combine",
           .title = "Combine masks",
           .help = "Take the voxels that are in both of two masks, in either, or in the first alone",
           .icon = "combine",
           .purpose = Purpose::refine,
           .keywords = "and or subtract boolean logic intersect union difference overlap colocalisation",
           .inputs = {maskInput(), maskInput("with", "With", "The second mask"), withinInput()},
           .outputs = maskOutputs(),
           .fields = {{.id = "operation",
                       .label = "Operation",
                       .help = "Which voxels to take",
                       .kind = FieldKind::choice,
                       .defaultValue = "and",
                       .choices = {{"and", "And: in both"},
                                   {"or", "Or: in either"},
                                   {"subtract", "Subtract the second"}}}},
           .views = {{ViewKind::overlay}, {ViewKind::fractions, "Profile"}},
           .mainNumber = "fraction"},
          runCombine};
}

}  // namespace warplens::analyses
