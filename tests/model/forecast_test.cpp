#include "app/model/forecast.hpp"

#include <gtest/gtest.h>

namespace warplens::test {
namespace {

TEST(Forecast, TellsOnlyOfMinutesAndGoesByTheCurrentStage) {
  model::Forecast forecast;
  const auto leftAfter = [&](std::string_view stage, double fraction, int milliseconds) {
    forecast.note(stage, fraction,
                  model::Forecast::Clock::time_point(std::chrono::milliseconds(milliseconds)));
    return forecast.timeLeft();
  };
  EXPECT_EQ(leftAfter("sorting", 0, 0), "");
  EXPECT_EQ(leftAfter("sorting", 1e-6, 500), "") << "it is too early to tell";
  EXPECT_EQ(leftAfter("sorting", 0.1, 2000), "");
  EXPECT_EQ(leftAfter("searching", 0.1, 3000), "");
  EXPECT_EQ(leftAfter("searching", 0.1, 5000), "") << "nothing has moved";
  EXPECT_EQ(leftAfter("searching", 0.1001, 7000), "about 10 hours");
  EXPECT_EQ(leftAfter("searching", 0.2, 93'000), "about 12 minutes");
  EXPECT_EQ(leftAfter("searching", 0.9, 400'000), "");
}

}  // namespace
}  // namespace warplens::test
