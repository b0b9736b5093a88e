#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace warplens::model {

/// It tells from the pace of some work's progress whether that will take minutes.
class Forecast {
 public:
  using Clock = std::chrono::steady_clock;

  void note(std::string_view stage, double fraction, Clock::time_point now = Clock::now());

  /// Gives text such as "about 12 minutes". It is empty if the rest is shorter than two, or is not known yet.
  [[nodiscard]] std::string timeLeft() const;

 private:
  /// The pace is measured from here, since each stage has its own.
  struct Start {
    std::string stage;
    double fraction;
    Clock::time_point time;
  };

  std::optional<Start> start_;
  double secondsLeft_ = 0;
};

}  // namespace warplens::model
