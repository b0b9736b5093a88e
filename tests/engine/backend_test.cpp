#include "app/engine/runtime/backend.hpp"

#include "app/io/basics/errors.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

TEST(Budgets, AreReadAsPeopleWriteThem) {
  EXPECT_EQ(model::parseBudget("6 GB"), 6'000'000'000);
  EXPECT_EQ(model::parseBudget("512MiB"), 512 << 20);
  EXPECT_EQ(model::parseBudget("1.5g"), 3 << 29);
  for (const char* text : {"4", "GB", "-1GB", "1,5 GB", "nan", "6 GBs", "1e30GB", ""}) {
    EXPECT_THAT(errorOf([&] { model::parseBudget(text); }), mentions("[gpu-memory]", "such as 6GB")) << text;
  }
}

TEST(Backends, GiveUpTheGpuOnlyForTheWorkThatLostIt) {
  std::vector<std::string> losses;
  std::string told;
  const auto work = [&](const model::BackendSettings& settings) {
    losses.push_back(settings.loss);
    if (losses.size() == 1) io::naming("a file", [] { throw TooLargeForDevice("it is too large"); });
    if (losses.size() == 2) {
      EXPECT_THAT(engine::describeBackend(settings, engine::makeExecutor(settings)),
                  mentions("CPU", "too large"));
    }
  };
  const model::BackendSettings settings;
  for (int input = 0; input < 2; ++input)
    engine::runOrFallBack(settings, work, [&](const std::string& message) { told = message; });
  EXPECT_THAT(losses, testing::ElementsAre("", "it is too large", ""));
  EXPECT_EQ(told, "it is too large; carrying on with the CPU");
}

}  // namespace

}  // namespace warplens::test
