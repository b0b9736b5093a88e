#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <optional>

#include "compute/backend/quirks.hpp"
#include "compute/backend/transfer.hpp"
#include "tests/support/data.hpp"

namespace warplens::test {

/// Around a warp, a word, a block and a CPU chunk, then many of each.
inline constexpr std::array<Index, 13> awkwardSizes{0,  1,   31,  32,  33,     63,     64,
                                                    65, 255, 256, 257, 16'385, 300'007};

/// WARPLENS_TEST_BUDGET, in bytes, has every test on the GPU run with most of its data spilled.
inline std::optional<Index> testBudget() {
  const char* bytes =
      std::getenv("WARPLENS_TEST_BUDGET");  // NOLINT(concurrency-mt-unsafe): no thread sets it.
  return bytes != nullptr ? std::optional<Index>(std::stoll(bytes)) : std::nullopt;
}

inline constexpr cuda::Quirks everyQuirk{.hasWatchdog = true, .remapsRegisteredMemory = true};

/// WARPLENS_TEST_QUIRKS has every test treat the GPU as one that drives a display under WSL.
inline std::optional<cuda::Quirks> testQuirks() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread sets it.
  return std::getenv("WARPLENS_TEST_QUIRKS") != nullptr ? std::optional(everyQuirk) : std::nullopt;
}

/// Runs each test on the CPU and on the GPU. Without a GPU the latter is skipped, or fails if
/// WARPLENS_REQUIRE_GPU is set.
class BackendTest : public testing::TestWithParam<Device> {
 protected:
  void SetUp() override {
    if (GetParam() == Device::cuda && !cuda::gpu().usable()) {
      // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread changes the environment.
      ASSERT_EQ(std::getenv("WARPLENS_REQUIRE_GPU"), nullptr) << cuda::gpu().problem;
      GTEST_SKIP() << cuda::gpu().problem;
    }
    cuda::setBudget(testBudget());
    cuda::imitate(testQuirks());
    executor_ = Executor(GetParam());
  }

  [[nodiscard]] const Executor& executor() const { return executor_; }

  /// Takes whatever `hostArray` does.
  template <class T>
  [[nodiscard]] Array array(const std::vector<T>& values, Rescale rescale = {}) const {
    return toDevice(executor_, hostArray(values, rescale));
  }

  template <class T>
  [[nodiscard]] Column column(const std::vector<T>& values, const std::string& name = "x") const {
    const Column onHost = hostColumn(name, values);
    return onHost.withValues(toDevice(executor_, onHost.values));
  }

  /// The true values; NaN where one is missing.
  [[nodiscard]] std::vector<double> valuesOf(const Array& array) const {
    return hostValues(toHost(executor_, array));
  }

  [[nodiscard]] Executor stopped() const {
    const std::stop_source stop;
    stop.request_stop();
    return executor_.watched(stop.get_token());
  }

 private:
  Executor executor_{Device::cpu};
};

}  // namespace warplens::test

#define WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Suite)                            \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(Device::cpu, Device::cuda), \
                           [](const auto& run) { return run.param == Device::cpu ? "cpu" : "cuda"; })

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name.
/// For a suite that adds nothing to BackendTest.
#define WARPLENS_TEST_ON_BOTH_BACKENDS(Suite) \
  class Suite : public BackendTest {};        \
  WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Suite)
// NOLINTEND(bugprone-macro-parentheses)
