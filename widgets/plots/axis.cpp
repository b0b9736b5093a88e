#include "widgets/plots/axis.hpp"

#include <qcustomplot.h>

#include "base/format.hpp"
#include "base/time_zone.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::widgets {
namespace {

constexpr int labelGap = 8;

/// In pixels, roughly: ticks are made before the plot is laid out.
double lengthOf(const QCPAxis& axis) {
  const QSize plot = axis.parentPlot()->size();
  return std::max(1,
                  (axis.orientation() == Qt::Horizontal ? plot.width() : plot.height()) - pixelsAroundAxes);
}

class NumberTicker : public QCPAxisTicker {
 protected:
  double getTickStep(const QCPRange& range) override { return step_ = QCPAxisTicker::getTickStep(range); }

  /// Far from zero, neighbouring ticks differ only in late digits.
  QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
    if (std::abs(tick) < step_ / 2) return "0";
    return toQt(formatNumber(tick, std::min(16, 3 + static_cast<int>(std::log10(std::abs(tick) / step_)))));
  }

 private:
  double step_ = 1;
};

/// Ticks only whole numbers, and names those that stand for months or weekdays.
class WholeTicker : public NumberTicker {
 public:
  explicit WholeTicker(Axis axis) : axis_(std::move(axis)) {}

 protected:
  double getTickStep(const QCPRange& range) override {
    const bool isNamed =
        axis_.calendarPart == CalendarPart::month || axis_.calendarPart == CalendarPart::weekday;
    const double step = NumberTicker::getTickStep(range);
    return isNamed && range.size() < 20 ? 1 : std::max(1.0, std::floor(step));
  }

  QString getTickLabel(double tick, const QLocale& locale, QChar format, int precision) override {
    return axis_.calendarPart != CalendarPart::none
               ? axis_.describe(tick)
               : NumberTicker::getTickLabel(tick, locale, format, precision);
  }

 private:
  Axis axis_;
};

/// Powers of ten; with twos and fives where there is room; even steps within a short range.
class LogTicker : public NumberTicker {
 protected:
  QVector<double> createTickVector(double step, const QCPRange& range) override {
    const double decades = std::log10(range.upper) - std::log10(range.lower);
    even_ = decades < 1;
    if (even_) return NumberTicker::createTickVector(step, range);
    const int stride = static_cast<int>(std::ceil(decades / (tickCount() + 1)));
    const auto multiples = 3 * decades < tickCount() + 3 ? std::vector{1, 2, 5} : std::vector{1};
    QVector<double> ticks;
    for (int power = static_cast<int>(std::floor(std::log10(range.lower) / stride)) * stride;
         power <= std::log10(range.upper); power += stride) {
      for (const int multiple : multiples) ticks << multiple * std::pow(10.0, power);
    }
    return ticks;
  }

  QString getTickLabel(double tick, const QLocale& locale, QChar format, int precision) override {
    return even_ ? NumberTicker::getTickLabel(tick, locale, format, precision) : toQt(formatNumber(tick));
  }

 private:
  bool even_ = false;
};

/// Names every category if each has room for a few letters; otherwise some, at more length.
class CategoryTicker : public QCPAxisTicker {
 public:
  CategoryTicker(Axis axis, const QCPAxis& target) : axis_(std::move(axis)), target_(&target) {}

 protected:
  double getTickStep(const QCPRange& range) override {
    const int line = QFontMetrics(target_->tickLabelFont()).height();
    const double each = lengthOf(*target_) / range.size();
    const auto stride = static_cast<double>(axis_.categories.stride);
    const auto named = [stride](double step) { return std::ceil(step / stride) * stride; };
    if (target_->orientation() == Qt::Vertical) {
      room_ = std::max(8 * line, target_->parentPlot()->width() / 3);
      // Upright labels take less room below the plot than is set aside for any labels.
      const bool isAboveSlanted = target_->parentPlot()->xAxis->tickLabelRotation() != 0;
      const double spare = isAboveSlanted ? 0 : pixelsAroundAxes - 4 * line;
      return named(leastLinesPerName * line * range.size() / std::max(1.0, lengthOf(*target_) + spare));
    }
    if (target_->tickLabelRotation() != 0) {
      room_ = std::max(4 * line, target_->parentPlot()->height() / 3);
      return named(1.2 * line / each);
    }
    // The beginning of a number or a date says nothing, or misleads, so those are thinned and never cut.
    const QString first = axis_.describe(0);
    const bool mayCut = first.isEmpty() || (!first.front().isDigit() && first.front() != '-');
    const int wanted = std::min(longestLabel() + labelGap + 2, (mayCut ? 6 : 10) * line);
    const double step = named(mayCut && each >= 2.5 * line ? 1 : wanted / each);
    room_ = static_cast<int>(std::min(step * each, lengthOf(*target_))) - labelGap - 1;
    return step;
  }

  QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
    return QFontMetrics(target_->tickLabelFont())
        .elidedText(axis_.describe(tick).simplified(), Qt::ElideRight, room_);
  }

 private:
  [[nodiscard]] int longestLabel() const {
    constexpr Index few = 100;
    if (axis_.categories.count > few) return std::numeric_limits<short>::max();
    int longest = 0;
    for (int code = 0; code < std::max<Index>(2, axis_.categories.count); ++code) {
      longest =
          std::max(longest, QFontMetrics(target_->tickLabelFont()).horizontalAdvance(axis_.describe(code)));
    }
    return longest;
  }

  Axis axis_;
  const QCPAxis* target_;
  int room_ = 0;
};

class TimeTicker : public QCPAxisTickerDateTime {
 public:
  explicit TimeTicker(const Axis& axis) : secondsPerUnit_(secondsPerUnit(axis.kind)), zone_(axis.timeZone) {
    setTimeZone(QTimeZone::utc());
  }

  void generate(const QCPRange& range, const QLocale& locale, QChar format, int precision,
                QVector<double>& ticks, QVector<double>* /*subTicks*/, QVector<QString>* labels) override {
    // The ticks are chosen on the local clock, so that they fall on its midnights.
    const auto local = [this](double position) {
      const double instant = position * secondsPerUnit_;
      return instant + static_cast<double>(zone_.offsetAt(std::llround(instant)));
    };
    const QCPRange seconds(local(range.lower), local(range.upper));
    const double step = seconds.size() / tickCount();
    const char* finer = step < 60 ? "hh:mm:ss\nyyyy-MM-dd" : "hh:mm\nyyyy-MM-dd";
    setDateTimeFormat(step < secondsPerDay ? finer : "yyyy-MM-dd");
    QCPAxisTickerDateTime::generate(seconds, locale, format, precision, ticks, nullptr, labels);
    for (double& tick : ticks)
      tick = (tick - static_cast<double>(zone_.offsetOfLocal(std::llround(tick)))) / secondsPerUnit_;
  }

 protected:
  /// Weeks start on Mondays, but the count of seconds starts on a Thursday.
  double getTickStep(const QCPRange& range) override {
    const double step = QCPAxisTickerDateTime::getTickStep(range);
    setTickOrigin(std::fmod(step, 7.0 * secondsPerDay) == 0 ? 4.0 * secondsPerDay : 0.0);
    return step;
  }

 private:
  double secondsPerUnit_;
  TimeZone zone_;
};

class UncrowdedTicker : public QCPAxisTicker {
 public:
  UncrowdedTicker(QSharedPointer<QCPAxisTicker> ticker, const QCPAxis& axis)
      : ticker_(std::move(ticker)), axis_(&axis) {}

  void generate(const QCPRange& range, const QLocale& locale, QChar format, int precision,
                QVector<double>& ticks, QVector<double>* subTicks, QVector<QString>* labels) override {
    ticker_->setTickCount(tickCount());
    ticker_->generate(range, locale, format, precision, ticks, subTicks, labels);
    if (labels == nullptr || axis_->tickLabelRotation() != 0) return;

    const auto scaled = [this](double position) {
      return axis_->scaleType() == QCPAxis::stLogarithmic ? std::log(position) : position;
    };
    const double pixelsPerUnit = lengthOf(*axis_) / (scaled(range.upper) - scaled(range.lower));
    const QFontMetrics metrics(axis_->tickLabelFont());
    double free = -infinity;
    for (qsizetype i = 0; i < labels->size(); ++i) {
      const double middle = (scaled(ticks[i]) - scaled(range.lower)) * pixelsPerUnit;
      const double half = metrics.size(0, labels->at(i)).width() / 2.0;
      if (middle - half < free) {
        (*labels)[i].clear();
      } else {
        free = middle + half + labelGap;
      }
    }
  }

 private:
  QSharedPointer<QCPAxisTicker> ticker_;
  const QCPAxis* axis_;
};

template <class Base>
class CountTicker : public Base {
 protected:
  QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
    if (tick != std::round(tick)) return {};
    constexpr std::array suffixes{"", " k", " M", " G", " T"};
    std::size_t suffix = 0;
    for (; tick >= 1000 && suffix + 1 < suffixes.size(); ++suffix) tick /= 1000;
    return toQt(formatNumber(tick)) + suffixes.at(suffix);
  }
};

QSharedPointer<QCPAxisTicker> plainTicker(const Axis& axis, const QCPAxis& target) {
  if (axis.isCategorical()) return QSharedPointer<CategoryTicker>::create(axis, target);
  if (axis.logarithmic) return QSharedPointer<LogTicker>::create();
  if (axis.kind == ColumnKind::number && axis.isWhole) return QSharedPointer<WholeTicker>::create(axis);
  if (axis.kind == ColumnKind::number) return QSharedPointer<NumberTicker>::create();
  return QSharedPointer<TimeTicker>::create(axis);
}

}  // namespace

QString Axis::label() const {
  return toQt(TimeZone(timeZone).isUtc() ? title : title + " (" + timeZone + ')').simplified();
}

QString Axis::describe(double position) const {
  if (calendarPart != CalendarPart::none && position == std::floor(position)) {
    return calendarPart == CalendarPart::year
               ? QString::number(position)
               : toQt(model::ColumnInfo{.calendarPart = calendarPart}.nameOfValue(position));
  }
  if (!isCategorical()) return toQt(formatValue(kind, position, timeZone));
  const double code = std::round(position);
  if (kind == ColumnKind::text) {
    const auto name = code >= 0 && code < static_cast<double>(categories.count)
                          ? categories.names.find(std::llround(code))
                          : categories.names.end();
    return name != categories.names.end() ? toQt(name->second) : QString();
  }
  if (code < 0 || code > 1) return {};
  return code == 0 ? "false" : "true";
}

QSharedPointer<QCPAxisTicker> tickerFor(const Axis& axis, const QCPAxis& target) {
  QSharedPointer<QCPAxisTicker> ticker = plainTicker(axis, target);
  if (target.orientation() == Qt::Vertical) return ticker;
  return QSharedPointer<UncrowdedTicker>::create(ticker, target);
}

QSharedPointer<QCPAxisTicker> countTicker(bool logarithmic) {
  if (logarithmic) return QSharedPointer<CountTicker<QCPAxisTickerLog>>::create();
  return QSharedPointer<CountTicker<QCPAxisTicker>>::create();
}

}  // namespace warplens::widgets
