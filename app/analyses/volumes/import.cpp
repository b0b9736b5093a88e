#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/distribution.hpp"
#include "app/analyses/volumes/support/objects.hpp"
#include "compute/components/labels.hpp"

namespace warplens::analyses {
namespace {

Result runImport(const Executor& executor, const Value& data, const Json& parameters,
                 const RunContext& context) {
  const auto& file = std::get<Volume>(context.inputs.at("from"));
  Value given = parameters["as"] == "auto" ? asMaskOrLabels(executor, file) : file;
  if (parameters["as"] == "labels") given = VoxelLabels{file, labelingOf(executor, file)};
  Foreground foreground = Foreground::of(executor, given, context);
  foreground.volume = std::get<Volume>(data);
  if (foreground.labels) return describeLabels(executor, foreground, *foreground.labels);
  Result result = describeForeground(executor, foreground.withMask(executor, foreground.mask));
  result.extras[distributionOutput().id] = distributionMaker({}, "objects");
  return result;
}

}  // namespace

Analysis importAnalysis() {
  return {{.id = "import",
           .title = "Mask or labels from a file",
           .help = "Lay a mask or labels that were made elsewhere over the scan",
           .icon = "open",
           .purpose = Purpose::segment,
           .keywords = "import load overlay segmentation label image Cellpose ilastik Slicer",
           .inputs = {{.accepts = {PortKind::volume}},
                      {.id = "from",
                       .accepts = {PortKind::volume},
                       .label = "File",
                       .help = "The mask or the labels",
                       .isFile = true},
                      withinInput()},
           .outputs = labelOutputs(),
           .fields = {{.id = "as",
                       .label = "Read as",
                       .help = "Auto reads the file as labels if it has more than one value other than 0, "
                               "and otherwise as a mask",
                       .kind = FieldKind::choice,
                       .defaultValue = "auto",
                       .choices = {{"auto", "Auto"}, {"mask", "A mask"}, {"labels", "Labels"}}}},
           .views = objectViews()},
          runImport};
}

}  // namespace warplens::analyses
