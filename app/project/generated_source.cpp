#include "app/project/sources.hpp"
#include "compute/generate/generate.hpp"

namespace warplens::project {
namespace {

Field countField(std::string id, std::string label, std::string help, Index fallback, double max) {
  return {.id = std::move(id),
          .label = std::move(label),
          .help = std::move(help),
          .kind = FieldKind::integer,
          .fallback = fallback,
          .min = 1,
          .max = max};
}

}  // namespace

std::span<const Field> generatorFields() {
  static const std::vector<Field> fields{
      {.id = "kind",
       .label = "Kind",
       .help = "What to make: the last three are volumes",
       .kind = FieldKind::choice,
       .required = true,
       .choices =
           {{"normal"}, {"uniform"}, {"blobs"}, {"pairs"}, {"bits"}, {"noise"}, {"porous"}, {"vessels"}}},
      countField("rows", "Rows", "The rows of a table", 1'000'000, 1e13),
      {.id = "shape",
       .label = "Shape",
       .help = "A volume's voxels along x, y and z",
       .kind = FieldKind::integer,
       .fallback = {256, 256, 256},
       .count = 3,
       .min = 1,
       .max = 1e6},
      countField("dimensions", "Dimensions", "The columns of uniform and blobs", 2, io::maxColumns),
      countField("blobs", "Blobs", "How many blobs", 8, 1e6),
      {.id = "extent",
       .label = "Extent",
       .help = "The blobs' centres lie between 0 and this; their deviation is 1",
       .kind = FieldKind::number,
       .fallback = 10,
       .min = 0,
       .max = 1e30},
      countField("ids", "Ids", "The ids of pairs are below this", 20'000,
                 std::numeric_limits<std::int32_t>::max()),
      countField("bits", "Bits", "The columns of bits", 32, io::maxColumns),
      seedField()};
  return fields;
}

Dataset generate(const Executor& executor, const Json& options) {
  const Json& kind = options["kind"];
  const Index rows = options["rows"];
  const auto shape = options["shape"].get<Shape>();
  const std::uint64_t seed = options["seed"];
  if (kind == "normal") return generateNormal(executor, rows, seed);
  if (kind == "uniform") return generateUniform(executor, rows, options["dimensions"], seed);
  if (kind == "blobs") {
    return generateBlobs(executor, rows, options["dimensions"], options["blobs"], options["extent"], seed);
  }
  if (kind == "pairs") return generatePairs(executor, rows, options["ids"], seed);
  if (kind == "bits") return generateBits(executor, rows, options["bits"], seed);
  if (kind == "noise") return generateNoise(executor, shape, seed);
  if (kind == "porous") return generatePorous(executor, shape, seed);
  return generateVessels(executor, shape, seed);
}

}  // namespace warplens::project
