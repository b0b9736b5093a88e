#include "app/project/backend_choice.hpp"

#include <charconv>
#include <format>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "compute/backend/cpu.hpp"

namespace warplens::project {

std::span<const Field> backendFields() {
  static const std::vector<Field> fields{
      {.id = "backend",
       .label = "Back end",
       .help = "Where to compute; auto takes a working GPU, else the CPU",
       .kind = FieldKind::choice,
       .fallback = "auto",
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

void configureGpu(const Json& values) {
  const auto budget = optionalAt<std::string>(values, "gpu-memory");
  cuda::setBudget(budget ? std::optional(parseBudget(*budget)) : std::nullopt);
  cuda::chooseGpu(optionalAt<int>(values, "gpu").value_or(0));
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

Executor BackendChoice::makeExecutor() const {
  const bool useGpu = loss.empty() && (asked == "cuda" || (asked == "auto" && cuda::gpu().usable()));
  return Executor(useGpu ? Device::cuda : Device::cpu);
}

std::string BackendChoice::describe(Device device) const {
  if (device == Device::cuda) return cuda::gpu().name;
  std::string why = loss;
  if (why.empty()) why = asked == "cpu" ? "as asked" : cuda::gpu().problem;
  return std::format("CPU, {} ({})", formatCount(cpu::threadCount(), "thread"), why);
}

void BackendChoice::runOrFallBack(const std::function<void(const Executor&)>& work,
                                  const std::function<void(const std::string&)>& tell) {
  try {
    work(makeExecutor());
  } catch (const DeviceLost& lost) {
    if (asked != "auto") throw Error(std::format("{}; the CPU back end can carry on", lost.what()));
    loss = lost.what();
    tell(loss + "; carrying on with the CPU");
    work(makeExecutor());
  }
}

std::string_view backendId(Device device) {
  return device == Device::cuda ? "cuda" : "cpu";
}

}  // namespace warplens::project
