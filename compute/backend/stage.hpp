// Long work in stages, whose progress makes one bar.
#pragma once

#include <chrono>

#include "compute/backend/gpu.hpp"
#include "compute/backend/loops.hpp"

namespace warplens {

/// A stage has the part of the bar that it is expected to take of the time, so that its pace foretells the
/// end.
struct Stage {
  const char* name = "";
  double from = 0;
  double to = 1;

  [[nodiscard]] double at(double fraction) const { return from + fraction * (to - from); }
  [[nodiscard]] Stage part(double first, double last) const { return {name, at(first), at(last)}; }

  [[nodiscard]] Stage part(Index first, Index last, Index total) const {
    const auto share = [&](Index done) { return static_cast<double>(done) / static_cast<double>(total); };
    return part(share(first), share(last));
  }

  /// Throws Cancelled if a stop was requested.
  void report(const Executor& executor, Index done, Index total) const {
    constexpr double steps = 0x1p40;
    executor.report(name, static_cast<Index>(part(0, done, total).to * steps), static_cast<Index>(steps));
  }
};

/// A launch of about this length leaves the work quick to stop, and is safe under a watchdog.
inline constexpr std::chrono::milliseconds turnLength{25};

/// Runs a rule from `first` on, in a loop that counts from 0.
template <class Rule>
struct From {
  Index first;
  Rule rule;

  WARPLENS_HD void operator()(Index i) const { rule(first + i); }
};

/// Runs a rule whose cost cannot be foreseen, in turns that are each sized by the time of the last.
class Pacer {
 public:
  /// The GPU needs the loop of `From<Rule>`.
  template <class Rule>
  void forEach(const Executor& executor, const Stage& stage, Index begin, Index end, const Rule& rule) {
    for (Index next = begin; next < end;) {
      const auto start = std::chrono::steady_clock::now();
      const Index count = std::min(std::max(share_, leastShareOn(executor)), end - next);
      warplens::forEach(executor, count, From<Rule>{next, rule}, assumedCost);
      executor.finish();
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      // Growth is bounded, since the elements so far may have been the cheap ones.
      const double growth = std::min(turnLength / taken, 4.0);
      if (count >= share_ || growth < 1)
        share_ = std::min(static_cast<Index>(static_cast<double>(count) * growth), greatestShare);
      next += count;
      stage.report(executor, next - begin, end - begin);
    }
  }

 private:
  static constexpr Index assumedCost = 512;
  static constexpr Index greatestShare = 1 << 20;

  /// A turn cannot be shorter than its slowest call, so a smaller one would only leave the device idle.
  static Index leastShareOn(const Executor& executor) {
    return Index{512} * (executor.onGpu() ? cuda::gpu().multiprocessors : cpu::threadCount());
  }

  Index share_ = 0;
};

}  // namespace warplens
