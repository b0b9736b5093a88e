#pragma once

namespace warplens {

struct Interval {
  double low = 0;
  double high = 0;

  [[nodiscard]] double width() const { return high - low; }
  bool operator==(const Interval&) const = default;
};

}  // namespace warplens
