#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/support/describe.hpp"
#include "app/analyses/volumes/support/foreground.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/phases/otsu.hpp"
#include "compute/regions/within.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {
namespace {

Result runThresholds(const Executor& executor, const Value& data, const Json& parameters,
                     const RunContext& context) {
  const int wanted = parameters["classes"];
  const ValueClasses classes = otsuClasses(
      executor, valuesWithin(executor, std::get<Volume>(data).values, regionOf(executor, context)), wanted);
  if (classes.sizes.empty()) throw Error("no voxel has a finite value");
  if (std::ssize(classes.sizes) < wanted)
    throw ParameterError("classes", std::format("its values fill too few bins for {} classes", wanted));
  std::vector<double> lowerEnds{notANumber};
  lowerEnds.insert(lowerEnds.end(), classes.thresholds.begin(), classes.thresholds.end());
  const auto tabulate = [classes, lowerEnds](const Executor& where) {
    return Table{{{"above", Array(where.upload(lowerEnds))},

                  {"voxels", Array(where.upload(classes.sizes))}}};
  };
  return {.report = {{"thresholds", classes.thresholds}, {"sizes", classes.sizes}},
          .headlines = {{"Classes", formatCount(wanted)}},
          .details = [tabulate] { return readableGrid(tabulate(Executor(Device::cpu))); },
          .output = ownShare(executor, tabulate(executor))};
}

}  // namespace

Analysis thresholdsAnalysis() {
  return {{.id = "thresholds",
           .title = "Thresholds",
           .help = "Suggest the thresholds that best split a volume's values into classes, by multi-Otsu",
           .inputs = {scanInput(), withinInput()},
           .outputs = {{.kind = PortKind::table}},
           .fields = {{.id = "classes",
                       .label = "Classes",
                       .help = "How many classes",
                       .kind = FieldKind::integer,
                       .defaultValue = 3,
                       .min = 2,
                       .max = 100}}},
          runThresholds};
}

}  // namespace warplens::analyses
