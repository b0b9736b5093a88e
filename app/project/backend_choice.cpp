#include "app/project/backend_choice.hpp"

#include <format>

#include "compute/backend/cpu.hpp"
#include "compute/core/format.hpp"

namespace warplens::project {

Field backendField() {
  return {.id = "backend",
          .label = "Back end",
          .help = "Where to compute; auto takes a working GPU, else the CPU",
          .kind = FieldKind::choice,
          .fallback = "auto",
          .choices = {{"auto"}, {"cuda"}, {"cpu"}}};
}

Executor makeExecutor(std::string_view choice) {
  const bool useGpu = choice == "cuda" || (choice == "auto" && cuda::gpu().usable());
  return Executor(useGpu ? Device::cuda : Device::cpu);
}

std::string_view backendId(Device device) {
  return device == Device::cuda ? "cuda" : "cpu";
}

std::string describeBackend(Device device, std::string_view choice) {
  if (device == Device::cuda) return cuda::gpu().name;
  return std::format("CPU, {} ({})", formatCount(cpu::threadCount(), "thread"),
                     choice == "cpu" ? "as asked" : cuda::gpu().problem);
}

}  // namespace warplens::project
