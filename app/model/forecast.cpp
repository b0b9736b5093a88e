#include "app/model/forecast.hpp"

#include <cmath>

#include "base/format.hpp"

namespace warplens::model {

void Forecast::note(std::string_view stage, double fraction, Clock::time_point now) {
  if (!start_ || start_->stage != stage || fraction < start_->fraction) {
    start_ = {std::string(stage), fraction, now};
    secondsLeft_ = 0;
  }
  const double seconds = std::chrono::duration<double>(now - start_->time).count();
  if (seconds >= 1 && fraction > start_->fraction)
    secondsLeft_ = seconds * (1 - fraction) / (fraction - start_->fraction);
}

std::string Forecast::timeLeft() const {
  const Index minutes = std::llround(secondsLeft_ / 60);
  if (minutes < 2) return {};
  return "about " +
         (minutes < 120 ? formatCount(minutes, "minute") : formatCount((minutes + 30) / 60, "hour"));
}

}  // namespace warplens::model
