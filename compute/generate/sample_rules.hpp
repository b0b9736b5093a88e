#pragma once

#include "base/kinds.hpp"
#include "compute/generate/rules.hpp"

namespace warplens::generating {

/// It gives one row as many random numbers as it asks for, each from a sequence of its own.
class Dice {
 public:
  WARPLENS_HD Dice(const Draws& draws, Index row) : random_(draws.whole), position_(draws.first + row) {}

  WARPLENS_HD float uniform() { return next().uniform(); }
  WARPLENS_HD Index below(Index count) { return next().below(count); }

  /// Gives nearly a standard normal number, as the sum of four uniform ones.
  WARPLENS_HD float bell() {
    const uint4 bits = next().bits;
    const auto sum = static_cast<float>((bits.x >> 10) + (bits.y >> 10) + (bits.z >> 10) + (bits.w >> 10));
    return (sum * 0x1p-22F - 2) * std::numbers::sqrt3_v<float>;
  }

  /// Gives nearly a log-normal number, since (1 + x / 16) to the 16th is close to exp(x).
  WARPLENS_HD float around(float median, float spread) {
    float factor = 1 + spread * bell() / 16;
    for (int squaring = 0; squaring < 4; ++squaring) factor *= factor;
    return median * factor;
  }

  /// Gives the position of a weight, with a chance that is in proportion to it.
  template <std::size_t Count>
  WARPLENS_HD int choose(const std::array<int, Count>& weights) {
    int total = 0;
    for (const int weight : weights) total += weight;
    int chosen = 0;
    for (Index lot = below(total); lot >= weights[chosen]; ++chosen) lot -= weights[chosen];
    return chosen;
  }

 private:
  WARPLENS_HD Draw next() {
    ++random_.sequence;
    return random_[position_];
  }

  Random random_;
  Index position_;
};

WARPLENS_HD inline double roundedTo(double parts, double value) {
  return rint(value * parts) / parts;
}

struct Trip {
  /// A text's code is its place here, so these are in alphabetical order.
  static constexpr std::array zoneNames{"Airport",  "Downtown", "Harbour",
                                        "Old Town", "Suburbs",  "University"};
  static constexpr std::array paymentNames{"App", "Card", "Cash"};

  Draws random;
  std::int64_t* pickup;
  std::int32_t* zone;
  double* miles;
  double* minutes;
  double* fare;
  double* tip;
  std::int32_t* payment;
  std::uint8_t* passengers;

  WARPLENS_HD void operator()(Index i) const {
    constexpr Index firstMonday = 20'094;  // This is 6 January 2025.
    constexpr std::array workday{9,  5,  3,  2,  3,  8,  22, 44, 52, 42, 34, 35,
                                 38, 38, 41, 44, 48, 58, 62, 54, 46, 42, 33, 19};
    constexpr std::array weekend{48, 41, 30, 18, 9,  5,  6,  10, 16, 25, 33, 39,
                                 43, 43, 42, 42, 43, 45, 48, 48, 44, 45, 50, 50};
    constexpr std::array usualMiles{13.0F, 1.9F, 3.1F, 1.5F, 6.5F, 2.4F};
    constexpr int airport = 0;
    constexpr int cash = 2;

    Dice dice(random, i);
    const int weekday = dice.choose(std::array{12, 14, 15, 16, 17, 16, 11});
    const std::array<int, 24>& traffic = weekday < 5 ? workday : weekend;
    const int hour = dice.choose(traffic);
    const Index day = firstMonday + 7 * dice.below(13) + weekday;
    pickup[i] = day * secondsPerDay + Index{hour} * 3600 + dice.below(3600);
    zone[i] = dice.choose(std::array{8, 34, 14, 20, 11, 13});
    payment[i] = dice.choose(std::array{25, 55, 20});
    passengers[i] = static_cast<std::uint8_t>(1 + dice.choose(std::array{68, 18, 6, 4, 3, 1}));

    const float length = dice.around(usualMiles[zone[i]], zone[i] == airport ? 0.16F : 0.55F);
    const float pace = dice.around(2.6F + 0.04F * static_cast<float>(traffic[hour]), 0.2F);
    const float duration = 1 + length * pace / (1 + length / 16);
    miles[i] = roundedTo(100, dice.below(20'000) == 0 ? 200 + 1000 * length : length);
    minutes[i] = roundedTo(100, duration);
    fare[i] = roundedTo(100, (zone[i] == airport ? 9.0F : 3.0F) + 2.1F * length + 0.45F * duration);
    const double share = 0.05 * dice.choose(std::array{9, 2, 14, 24, 38, 13});
    tip[i] = payment[i] == cash ? notANumber : roundedTo(2, share * fare[i]);
  }
};

struct Customer {
  /// A text's code is its place here, so these are in alphabetical order.
  static constexpr std::array regionNames{"East", "North", "South", "West"};
  static constexpr std::array planNames{"Basic", "Plus"};

  Draws random;
  std::int64_t* id;
  double* orders;
  double* basket;
  double* discount;
  double* daysAway;
  double* age;
  std::int32_t* region;
  std::int32_t* plan;
  std::uint8_t* churned;

  WARPLENS_HD void operator()(Index i) const {
    struct Segment {
      float orders, basket, discount, daysAway, age, plusShare, churnShare;
    };
    // These are regulars, big spenders, bargain hunters and those who have drifted away.
    constexpr std::array<Segment, 4> segments{{{46, 52, 8, 9, 43, 0.7F, 0.03F},
                                               {14, 148, 5, 32, 51, 0.45F, 0.08F},
                                               {25, 30, 31, 21, 30, 0.15F, 0.17F},
                                               {6, 58, 12, 190, 39, 0.05F, 0.62F}}};
    Dice dice(random, i);
    const Segment usual = segments[dice.choose(std::array{28, 17, 32, 23})];
    id[i] = 100'001 + random.first + i;
    orders[i] = roundedTo(1, dice.around(usual.orders, 1 / sqrtf(usual.orders)));
    basket[i] = roundedTo(100, dice.around(usual.basket, 0.18F));
    discount[i] = roundedTo(100, std::max(0.0F, usual.discount + 3.5F * dice.bell()));
    daysAway[i] = roundedTo(1, dice.around(usual.daysAway, 0.28F));
    const double years = roundedTo(1, 17 + dice.around(usual.age - 17, 0.35F));
    age[i] = dice.below(16) == 0 ? notANumber : years;
    region[i] = dice.choose(std::array{22, 31, 28, 19});
    plan[i] = dice.uniform() < usual.plusShare ? 1 : 0;
    churned[i] = dice.uniform() < usual.churnShare ? 1 : 0;
  }
};

}  // namespace warplens::generating
