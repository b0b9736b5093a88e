#include "app/analyses/registry.hpp"
#include "compute/filter/filter.hpp"

namespace warplens::analyses {
namespace {

Result runChannel(const Executor& executor, const Value& data, const Json& /*parameters*/,
                  const RunContext& context) {
  const auto& scan = std::get<Volume>(data);
  return {.report = {{"shape", scan.shape}},
          .output = scan.withValues(crop(executor, context.channel.value_or(scan), scan.box()).values)};
}

}  // namespace

Analysis channelAnalysis() {
  return {{.id = "channel",
           .title = "Channel",
           .help = "Take another channel of the same file, with the same crop and voxel size",
           .icon = "channel",
           .purpose = Purpose::prepare,
           .keywords = "colour stain fluorescence marker",
           .inputs = {{.accepts = {PortKind::volume}}},
           .outputs = {{.kind = PortKind::volume}},
           .fields = {{.id = "number",
                       .label = "Channel",
                       .help = "Its number, from 0",
                       .kind = FieldKind::integer,
                       .defaultValue = 1,
                       .min = 0,
                       .max = 1e9}},
           .channelField = "number"},
          runChannel};
}

}  // namespace warplens::analyses
