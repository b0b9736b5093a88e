#include "app/model/source_fields.hpp"

namespace warplens::model {
namespace {

Field countField(std::string id, std::string label, std::string help, Index defaultValue, double max) {
  return {.id = std::move(id),
          .label = std::move(label),
          .help = std::move(help),
          .kind = FieldKind::integer,
          .defaultValue = defaultValue,
          .min = 1,
          .max = max};
}

}  // namespace

std::span<const Field> generatorFields() {
  static const std::vector<Field> fields{
      {.id = "kind",
       .label = "Kind",
       .help = "What to make: the last five are volumes",
       .kind = FieldKind::choice,
       .required = true,
       .choices = {{"normal"},
                   {"uniform"},
                   {"blobs"},
                   {"pairs"},
                   {"bits"},
                   {"trips"},
                   {"customers"},
                   {"noise"},
                   {"porous"},
                   {"vessels"},
                   {"grains"},
                   {"core"}}},
      countField("rows", "Rows", "The rows of a table", 1'000'000, 1e13),
      {.id = "shape",
       .label = "Shape",
       .help = "A volume's voxels along x, y and z",
       .kind = FieldKind::integer,
       .defaultValue = {256, 256, 256},
       .count = 3,
       .min = 1,
       .max = 1e6},
      countField("dimensions", "Dimensions", "The columns of uniform and blobs", 2, io::maxColumns),
      countField("blobs", "Blobs", "How many blobs", 8, 1e6),
      {.id = "extent",
       .label = "Extent",
       .help = "The blobs' centres lie between 0 and this; their deviation is 1",
       .kind = FieldKind::number,
       .defaultValue = 10,
       .min = 0,
       .max = 1e30},
      countField("ids", "Ids", "The ids of pairs are below this", 20'000,
                 std::numeric_limits<std::int32_t>::max()),
      countField("bits", "Bits", "The columns of bits", 32, io::maxColumns),
      seedField()};
  return fields;
}

}  // namespace warplens::model
