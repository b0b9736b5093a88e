#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/portable.hpp"

namespace warplens {

/// The rules that turn an instant into the time on a local clock. All times are seconds since 1970.
class TimeZone {
 public:
  /// From `start` on, the clock is `offset` ahead of UTC.
  struct Period {
    Index start = 0;
    Index offset = 0;
  };

  /// Takes a name such as "Europe/Oslo", or an offset such as "+05:30". An empty name is UTC. Throws Error
  /// for a name that is not known.
  explicit TimeZone(std::string_view name);

  [[nodiscard]] bool isUtc() const { return rules_ == nullptr && fixedOffset_ == 0; }
  [[nodiscard]] Index offsetAt(Index instant) const;
  /// A time that the clock shows twice, or skips, is read by the offset from before the change.
  [[nodiscard]] Index offsetOfLocal(Index local) const;
  /// Lists the periods of the years 1800 to 2400 in order.
  [[nodiscard]] std::vector<Period> periods() const;

 private:
  const std::chrono::time_zone* rules_ = nullptr;
  Index fixedOffset_ = 0;
};

/// Reads "Z", "+01", "+0100" or "+01:00" as seconds.
std::optional<Index> parseUtcOffset(std::string_view text);

/// Gives text such as "-05:00".
std::string formatUtcOffset(Index seconds);

}  // namespace warplens
