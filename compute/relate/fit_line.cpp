#include "compute/backend/loops.hpp"
#include "compute/relate/correlate.hpp"
#include "compute/relate/pair_rules.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {

FittedLine fitLine(const Executor& executor, const Array& x, const Array& y, RowFilter rows) {
  using relating::Frame;
  const auto frameOf = [&](const Array& values) {
    const Summary summary = summarize(executor, values);
    return Frame::near(summary.mean, {summary.min, summary.max});
  };
  relating::SumPair rule{{x.view(), y.view(), rows}, frameOf(x), frameOf(y)};
  relating::Powers xs;
  relating::Powers ys;
  long double products = 0;
  const auto measure = [&] {
    const auto sums = reduce(executor, batchesOf(x.size()), rule);
    xs = sums.x.powers();
    ys = sums.y.powers();
    products = sums.products.total();
    return xs.isAccurate() && ys.isAccurate();
  };

  if (!measure() && xs.count > 1) {
    // The rows left out have spoiled the frames, so those are fitted to the range of the rest, then to its
    // mean.
    const auto bounds = reduce(executor, batchesOf(x.size()), relating::BoundPair{rule.pair});
    rule.xFrame = Frame::around(bounds.x.low, bounds.x);
    rule.yFrame = Frame::around(bounds.y.low, bounds.y);
    if (!measure()) {
      rule.xFrame = Frame::around(rule.xFrame.valueAt(xs.mean()), bounds.x);
      rule.yFrame = Frame::around(rule.yFrame.valueAt(ys.mean()), bounds.y);
      measure();
    }
  }

  FittedLine line{.rows = static_cast<Index>(xs.count)};
  if (line.rows < 2 || xs.scatter() <= 0) return line;
  const long double slope = coscatterOf(xs, ys, products) / xs.scatter();
  line.slope = static_cast<double>(slope * rule.xFrame.scale / rule.yFrame.scale);
  line.intercept = rule.yFrame.valueAt(ys.mean() - slope * (xs.mean() + rule.xFrame.scaledPivot));
  if (ys.scatter() > 0) line.r = correlationOf(xs, ys, products);
  return line;
}

}  // namespace warplens
