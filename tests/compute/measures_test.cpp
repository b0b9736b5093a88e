#include <set>

#include "compute/groupby/groupby.hpp"
#include "tests/compute/messy_tables.hpp"
#include "tests/compute/messy_values.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using LongDoubles = std::vector<long double>;

/// This is Shewchuk's sum, whose partial sums lose no bit.
long double sumWithoutLoss(const LongDoubles& terms) {
  LongDoubles partials;
  for (long double term : terms) {
    std::size_t kept = 0;
    for (long double partial : partials) {
      if (std::abs(term) < std::abs(partial)) std::swap(term, partial);
      const long double high = term + partial;
      if (const long double low = partial - (high - term); low != 0) partials[kept++] = low;
      term = high;
    }
    partials.resize(kept);
    partials.push_back(term);
  }
  long double sum = 0;
  for (const long double partial : partials) sum += partial;
  return sum;
}

long double naiveDeviation(LongDoubles values) {
  const auto count = static_cast<long double>(values.size());
  for (int round = 0; round < 2; ++round) {
    const long double mean = sumWithoutLoss(values) / count;
    for (long double& value : values) value -= mean;
  }
  for (long double& value : values) value *= value;
  return std::sqrt(sumWithoutLoss(values) / (count - 1));
}

/// The values are finite, and in the order of their rows.
long double naiveStatistic(const Measure& measure, LongDoubles values) {
  const auto count = static_cast<long double>(values.size());
  if (measure.statistic == Statistic::count) return count;
  if (measure.statistic == Statistic::distinct) return std::set(values.begin(), values.end()).size();
  if (values.empty()) return notANumber;
  switch (measure.statistic) {
    case Statistic::sum: return sumWithoutLoss(values);
    case Statistic::mean: return sumWithoutLoss(values) / count;
    case Statistic::deviation: return naiveDeviation(values);
    case Statistic::min: return std::ranges::min(values);
    case Statistic::max: return std::ranges::max(values);
    case Statistic::first: return values.front();
    case Statistic::last: return values.back();
    default: break;
  }
  std::ranges::sort(values);
  const double place = measure.share * static_cast<double>(count - 1);
  return std::lerp(values[static_cast<Index>(place)], values[static_cast<Index>(std::ceil(place))],
                   static_cast<long double>(place - std::floor(place)));
}

bool agreesWithNaive(const Measure& measure, const LongDoubles& values, const KeyCell& found,
                     ScalarType type) {
  const long double expected = naiveStatistic(measure, values);
  if (std::isnan(expected) || found.isMissing) return std::isnan(expected) && found.isMissing;
  if (type != ScalarType::float64) return found.number == expected;
  long double scale = std::abs(expected);
  if (measure.statistic == Statistic::quantile) {
    for (const long double value : values) scale = std::max(scale, std::abs(value));
  }
  const bool isRoundedOnce =
      measure.statistic != Statistic::deviation && measure.statistic != Statistic::quantile;
  return found.number == static_cast<double>(expected) ||
         std::abs(found.number - expected) <= scale * (isRoundedOnce ? 1.12e-16L : 6e-16L) + 5e-324;
}

std::vector<Measure> everyMeasureOf(const Column& values) {
  std::vector<Measure> measures;
  for (int statistic = 1; statistic <= static_cast<int>(Statistic::last); ++statistic)
    measures.push_back({std::to_string(statistic), static_cast<Statistic>(statistic), values});
  for (const double share : {0.0, 0.1, 1.0})
    measures.push_back({std::to_string(share), Statistic::quantile, values, share});
  return measures;
}

class Measures : public TablesTest {
 protected:
  /// If `filtered`, about two thirds of the rows count.
  void expectNaiveMeasures(const Executor& where, const Column& values, int groups,
                           bool filtered = false) const {
    const Index size = values.values.size();
    const Table keys{{column(uniformIntegers(size, 1, groups, 7))}};
    std::vector<std::uint8_t> flags = drawnFrom<std::uint8_t>({0, 0, 1}, size, 8);
    const Buffer<std::uint8_t> onDevice = where.upload(flags);
    const std::vector<Measure> measures = everyMeasureOf(values);
    Table found = filtered ? aggregate(where, groupRows(where, keys, size), measures, {onDevice.data(), 0})
                           : groupBy(where, keys, measures, size);
    if (!filtered) found.columns.erase(found.columns.begin());

    const KeyCells cells = cellsIn(values);
    std::vector<LongDoubles> ofGroups;
    for (const auto& [key, rows] : rowsByKey(keys)) {
      LongDoubles& ofGroup = ofGroups.emplace_back();
      for (const Index row : rows) {
        if (!cells[row].isMissing && (!filtered || flags[row] == 0)) ofGroup.push_back(cells[row].number);
      }
    }
    for (std::size_t i = 0; i < measures.size(); ++i) {
      const KeyCells results = cellsIn(found.columns.at(i));
      ASSERT_EQ(results.size(), ofGroups.size());
      for (std::size_t group = 0; group < results.size(); ++group) {
        ASSERT_TRUE(
            agreesWithNaive(measures[i], ofGroups[group], results[group], found.columns[i].values.type()))
            << "measure " << measures[i].name << " of " << values.typeName() << " in group " << group
            << " of " << groups << " is " << results[group] << ", not "
            << naiveStatistic(measures[i], ofGroups[group]);
      }
    }
  }

  [[nodiscard]] std::string measured(const std::vector<int>& keys, const Column& values, Statistic statistic,
                                     double share = 0.5) const {
    return linesOf(
        groupBy(executor(), {{column(keys, "key")}}, {{"m", statistic, values, share}}, std::ssize(keys)))[1];
  }
};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Measures);

TEST_P(Measures, AgreeWithNaiveOnesForEveryTypeWithGaps) {
  forEachScalarType([&]<class T>(T) {
    for (const Index size : {0, 1, 7, 2049}) {
      const std::vector<T> choices = anyValues<T>(300, 1);
      std::conditional_t<std::is_integral_v<T>, Gappy<T>, std::vector<T>> gappy(choices.begin(),
                                                                                choices.end());
      if constexpr (std::is_integral_v<T>) {
        gappy.resize(400);
      } else {
        gappy.resize(400, std::numeric_limits<T>::quiet_NaN());
      }
      for (const int groups : {1, 5, 700}) {
        expectNaiveMeasures(executor(), column(drawnFrom(choices, size, 2)), groups);
        expectNaiveMeasures(executor(), column(drawnFrom(gappy, size, 3)), groups, groups != 5);
      }
    }
  });
}

TEST_P(Measures, AreExactForFloatsOfAllSizes) {
  for (const int groups : {3, 900}) {
    for (const Doubles& values : messyColumns<double>(3001))
      expectNaiveMeasures(executor(), column(values), groups);
    for (const auto& values : messyColumns<float>(3001))
      expectNaiveMeasures(executor(), column(values), groups);
  }
}

TEST_P(Measures, AreTheSameForManyGroupsAndInPieces) {
  const Column values = column(ofManySizes<double>(70'001, -40, 40, 1));
  expectNaiveMeasures(executor(), values, 60'000);
  expectNaiveMeasures(executor().inPiecesOf(100'000), values, 60'000, true);
  expectNaiveMeasures(executor().inPiecesOf(100'000), values, 24, true);
}

TEST_P(Measures, CarryWhenManyLargeDigitsMeet) {
  constexpr Index size = 6'000'000;
  const auto all = groupRows(executor(), {}, size);
  for (const int value : {0xFF'FFFF, -0xFF'FFFF}) {
    const Table sums =
        aggregate(executor(), all, {{"sum", Statistic::sum, column(std::vector(size, value))}});
    EXPECT_THAT(textsOf(sums.columns[0]), ElementsAre(std::to_string(size * value)));
  }
}

TEST_P(Measures, RoundOnceWhateverOtherGroupsHold) {
  EXPECT_EQ(measured({0, 0, 1, 1, 1}, column(Doubles{1e-7, 1e-7, 1e16, 1, -1e16}), Statistic::sum),
            "m float64: 2e-07,1");
  EXPECT_EQ(measured({0, 0, 0, 1, 1, 1, 2, 2, 2},
                     column(Doubles{0x1p53, 1, 1e-300, -0x1p53, -3, 1e-300, 1e308, 5e-324, -1e308}),
                     Statistic::sum),
            "m float64: 9007199254740994,-9007199254740994,5e-324");
  EXPECT_EQ(measured({0, 0, 1, 1, 1}, column(Doubles{1.5e308, 1.5e308, 0.1, 0.1, 0.1}), Statistic::mean),
            "m float64: 1.5e+308,0.1");
}

TEST_P(Measures, TreatInfinitiesAsIeeeDoes) {
  const std::vector keys{0, 0, 1, 1, 2, 2, 3, 3};
  const Column values = column(Doubles{infinity, 1, -infinity, 1, infinity, -infinity, 1, 1});
  for (const Statistic statistic : {Statistic::mean, Statistic::quantile})
    EXPECT_EQ(measured(keys, values, statistic), "m float64: inf,-inf,,1");
  EXPECT_EQ(measured(keys, values, Statistic::sum), "m float64: inf,-inf,,2");
  EXPECT_EQ(measured(keys, values, Statistic::deviation), "m float64: ,,,0");
  EXPECT_EQ(measured(keys, values, Statistic::min), "m float64: 1,-inf,-inf,1");
}

TEST_P(Measures, KeepEveryDigitOfWideIntegers) {
  constexpr Index most = std::numeric_limits<Index>::max();
  const Column values = column(Indices{most, most - 1, most - 2});
  EXPECT_EQ(measured({0, 0, 0}, column(Indices{most, most, -most}), Statistic::sum),
            "m int64: 9223372036854775807");
  EXPECT_EQ(measured({0, 0, 0}, values, Statistic::sum), "m float64: 27670116110564327424");
  EXPECT_EQ(measured({0, 0, 0}, values, Statistic::deviation), "m float64: 1");
  EXPECT_EQ(measured({0, 0, 0}, column(Doubles{1e16, 1e16 + 2, notANumber}), Statistic::deviation),
            "m float64: 1.4142135623730951");
}

TEST_P(Measures, KnowTextTimesAndBooleans) {
  const std::vector keys{0, 0, 0, 0, 1};
  const Column text = column(Texts{"", "pear", "apple", "pear", ""});
  EXPECT_EQ(measured(keys, text, Statistic::min), "m text: apple,");
  EXPECT_EQ(measured(keys, text, Statistic::first), "m text: pear,");
  EXPECT_EQ(measured(keys, text, Statistic::distinct), "m int64: 2,0");

  const Column days = ofKind(ColumnKind::date, Gappy<int>{-2, {}, -1, {}, {}});
  EXPECT_EQ(measured(keys, days, Statistic::max), "m date: 1969-12-31,");
  EXPECT_EQ(measured(keys, days, Statistic::mean), "m timestamp: 1969-12-30 12:00:00,");
  EXPECT_EQ(measured(keys, days, Statistic::quantile, 0.25), "m timestamp: 1969-12-30 06:00:00,");

  constexpr Index start = 1'728'000'000'000'000'000;
  const Column times =
      ofKind(ColumnKind::timestamp, Gappy<Index>{start + 1, start + 3, start + 5, {}, {}}, "t", 1e-9);
  for (const Statistic statistic : {Statistic::mean, Statistic::quantile})
    EXPECT_EQ(measured(keys, times, statistic), "m timestamp: 2024-10-04 00:00:00.000000003,");
  EXPECT_EQ(measured(keys, times, Statistic::deviation), "m float64: 2e-09,");

  const Column flags = ofKind(ColumnKind::boolean, Gappy<std::uint8_t>{1, 1, 1, 0, {}});
  EXPECT_EQ(measured(keys, flags, Statistic::sum), "m int64: 3,");
  EXPECT_EQ(measured(keys, flags, Statistic::mean), "m float64: 0.75,");
  EXPECT_EQ(measured(keys, flags, Statistic::last), "m bool: false,");
}

TEST_P(Measures, NameWhatAColumnLacks) {
  const auto error = [&](const Column& values, Statistic statistic, double share = 0.5) {
    return errorOf([&] { return measured({0}, values, statistic, share); });
  };
  EXPECT_THAT(error(column(Texts{"a"}, "city"), Statistic::mean),
              mentions("[measures]", "\"city\"", "no mean"));
  EXPECT_THAT(error(ofKind(ColumnKind::date, std::vector{1}), Statistic::sum), mentions("times", "no sum"));
  EXPECT_THAT(error(column(Doubles{1}), Statistic::quantile, 50), mentions("from 0 to 1"));
}

}  // namespace
}  // namespace warplens::test
