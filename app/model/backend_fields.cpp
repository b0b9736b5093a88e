#include "app/model/backend_fields.hpp"

#include <charconv>
#include <format>
#include <map>

#include "base/error.hpp"
#include "base/words.hpp"

namespace warplens::model {

std::span<const Field> backendFields() {
  static const std::vector<Field> fields{
      {.id = "backend",
       .label = "Back end",
       .help = "Where to compute; auto takes a working GPU, else the CPU",
       .kind = FieldKind::choice,
       .defaultValue = "auto",
       .choices = {{"auto"}, {"cuda"}, {"cpu"}}},
      {.id = "gpu",
       .label = "GPU",
       .help = "Which GPU to use, as warplens-cli devices numbers them; the first by default",
       .kind = FieldKind::integer,
       .min = 0,
       .max = 1000},
      {.id = "gpu-memory",
       .label = "GPU memory",
       .help = "The most to use, such as 6GB or 512MiB; larger data is streamed. Nine tenths of what is free "
               "by default",
       .kind = FieldKind::text}};
  return fields;
}

Index parseBudget(const std::string& text) {
  static const std::map<std::string, double> units{
      {"", 1},       {"b", 1},        {"kb", 1e3},     {"mb", 1e6},    {"gb", 1e9},
      {"tb", 1e12},  {"k", 0x1p10},   {"kib", 0x1p10}, {"m", 0x1p20},  {"mib", 0x1p20},
      {"g", 0x1p30}, {"gib", 0x1p30}, {"t", 0x1p40},   {"tib", 0x1p40}};
  std::string bare = inLowerCase(text);
  std::erase(bare, ' ');
  double number = 0;
  const auto unit = units.find(std::from_chars(bare.data(), bare.data() + bare.size(), number).ptr);
  const double bytes = unit != units.end() ? number * unit->second : 0;
  const bool isSize = bytes >= 1e6 && bytes < 1e18;
  if (!isSize) {
    throw UsageError(
        "gpu-memory",
        std::format("gpu-memory must be a size of at least 1 MB, such as 6GB, not \"{}\"", text));
  }
  return static_cast<Index>(bytes);
}

BackendSettings BackendSettings::from(const Json& values) {
  const Json complete = withDefaults(backendFields(), values);
  const auto budget = optionalAt<std::string>(complete, "gpu-memory");
  return {.backend = complete["backend"],
          .gpu = optionalAt<int>(complete, "gpu").value_or(0),
          .budget = budget ? std::optional(parseBudget(*budget)) : std::nullopt};
}

}  // namespace warplens::model
