#include "app/project/backend_choice.hpp"

#include "app/io/errors.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

TEST(Budgets, AreReadAsPeopleWriteThem) {
  EXPECT_EQ(project::parseBudget("6 GB"), 6'000'000'000);
  EXPECT_EQ(project::parseBudget("512MiB"), 512 << 20);
  EXPECT_EQ(project::parseBudget("1.5g"), 3 << 29);
  for (const char* text : {"4", "GB", "-1GB", "1,5 GB", "nan", "6 GBs", "1e30GB", ""}) {
    EXPECT_THAT(errorOf([&] { project::parseBudget(text); }), mentions("[gpu-memory]", "such as 6GB"))
        << text;
  }
}

TEST(Backends, GoOnWithTheCpuAfterAFaultOfTheGpu) {
  project::BackendChoice backend;
  std::vector<Device> devices;
  std::string told;
  const auto work = [&](const Executor& executor) {
    devices.push_back(executor.device());
    if (devices.size() == 1) io::naming("a file", [] { throw DeviceLost("the GPU failed: injected"); });
  };
  backend.runOrFallBack(work, [&](const std::string& message) { told = message; });
  EXPECT_THAT(devices, testing::ElementsAre(testing::_, Device::cpu));
  EXPECT_EQ(told, "the GPU failed: injected; carrying on with the CPU");
  EXPECT_THAT(backend.describe(backend.makeExecutor().device()), mentions("CPU", "injected"));
}

}  // namespace
}  // namespace warplens::test
