#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "compute/backend/cpu.hpp"
#include "compute/backend/transfer.hpp"

namespace warplens::bench {

inline constexpr Index billion = 1'000'000'000;
inline constexpr std::uint64_t seed = 1;

struct Bench {
  Executor executor;
  /// Of every input's full size.
  double scale = 1;

  [[nodiscard]] Index scaled(Index size) const {
    return std::max<Index>(1, std::llround(static_cast<double>(size) * scale));
  }
};

/// A workload with its input made.
struct Trial {
  /// The fewest that any method must read and write; 0 if memory is not what bounds it.
  Index bytes = 0;
  /// Comes before each run, and is not timed.
  std::function<void()> reset;
  std::function<void()> run;
  /// Of the last run's answer.
  std::function<bool()> isRight;
};

inline double medianMilliseconds(const Executor& executor, const Trial& trial, int runs) {
  std::vector<double> times;
  for (int run = 0; run <= runs; ++run) {
    trial.reset();
    executor.finish();
    const auto start = std::chrono::steady_clock::now();
    trial.run();
    executor.finish();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    if (run > 0) times.push_back(time.count());  // The first run fills the memory pool.
  }
  std::ranges::sort(times);
  return times[runs / 2];
}

/// `check` is given what `compute` gave.
template <class Compute, class Check>
Trial trialOf(Index bytes, const Compute& compute, const Check& check) {
  const auto answer = std::make_shared<decltype(compute())>();
  return {bytes, [answer] { *answer = {}; }, [answer, compute] { *answer = compute(); },
          [answer, check] { return check(*answer); }};
}

struct Workload {
  std::string name;
  std::function<Trial(const Bench&)> prepare;
};

using Workloads = std::vector<Workload>;

// docs/performance.md describes them.
Workloads countingWorkloads();
Workloads kmeansWorkloads();
Workloads neighborWorkloads();
Workloads dedupWorkloads();
Workloads relationWorkloads();
Workloads rowWorkloads();
Workloads sumWorkloads();
Workloads tableWorkloads();
Workloads volumeWorkloads();

// For inputs and checks, on all of the host's cores.

/// Gives `slots` sums, to which `visit(i, sums)` adds.
template <class Visit>
std::vector<Index> tallyOnHost(Index count, Index slots, const Visit& visit) {
  return cpu::tallyChunks(Executor(Device::cpu), count, slots, [&](Index begin, Index end, cpu::Sums sums) {
    for (Index i = begin; i < end; ++i) visit(i, sums);
  });
}

template <class Test>
Index countWhere(Index count, const Test& test) {
  return tallyOnHost(count, 1, [&](Index i, cpu::Sums sums) { sums.add(0, test(i) ? 1 : 0); }).front();
}

template <class Test>
bool holdsForAll(Index count, const Test& test) {
  return countWhere(count, test) == count;
}

/// An array of `make(i)`, on the executor's device.
template <class Make>
Array tabulate(const Executor& executor, Index size, const Make& make) {
  const auto values = hostBuffer<decltype(make(size))>(size);
  tallyOnHost(size, 0, [&](Index i, cpu::Sums /*none*/) { values.data()[i] = make(i); });
  return toDevice(executor, Array(values));
}

/// An array's values, read on the host.
class HostValues {
 public:
  HostValues(const Executor& executor, const Array& array)
      : array_(toHost(executor, array)), view_(array_.view()) {}

  [[nodiscard]] Index size() const { return view_.size; }
  double operator[](Index i) const { return view_.value(i); }

 private:
  Array array_;
  ArrayView view_;
};

inline std::vector<HostValues> hostColumns(const Executor& executor, const std::vector<Column>& columns) {
  std::vector<HostValues> values;
  values.reserve(columns.size());
  for (const Column& column : columns) values.emplace_back(executor, column.values);
  return values;
}

}  // namespace warplens::bench
