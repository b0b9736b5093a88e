#include "compute/hdbscan/hierarchy.hpp"

namespace warplens::hdbscan {
namespace {

using neighbors::noPoint;

/// Edges come in no spatial order, so their points are fetched this far ahead.
constexpr Index lookAhead = 24;
constexpr Index stepsBetweenReports = 1 << 16;

struct Path {
  Point parent;
  /// It ends as the size at which the path joins a larger one.
  Rank rows;
  /// It first counts the path's merges, and then runs down through their places.
  std::uint32_t merges;
  /// The ranks that the path has yet to share out end here.
  Rank end;
};

/// Equal rows are infinitely dense. This is above any other density, and can still be subtracted from itself.
double densityAt(double squaredLength) {
  return squaredLength > 0 ? 1 / std::sqrt(squaredLength) : 1e200;
}

Point rootOf(Path* paths, Point point) {
  while (paths[point].parent != point) point = paths[point].parent = paths[paths[point].parent].parent;
  return point;
}

void prefetch(const Path* paths, Point a, Point b) {
  __builtin_prefetch(paths + a);
  __builtin_prefetch(paths + b);
}

template <class T>
Buffer<T> onHost(const Executor& executor, const Buffer<T>& values) {
  const Buffer<T> copy = hostBuffer<T>(values.size());
  executor.copy(copy.data(), values.data(), values.size());
  return copy;
}

/// Joins the points in the order of the edges, whose ends become the larger path and the smaller.
void linkPaths(const Executor& executor, const Stage& stage, Path* paths, std::span<std::uint64_t> ends) {
  const Index count = std::ssize(ends);
  for (Index edge = 0; edge < count; ++edge) {
    if (edge % stepsBetweenReports == 0) stage.report(executor, edge, count);
    const Ends far = Ends::of(ends[std::min(edge + lookAhead, count - 1)]);
    const Ends near = Ends::of(ends[std::min(edge + lookAhead / 2, count - 1)]);
    prefetch(paths, far.first, far.second);
    prefetch(paths, paths[near.first].parent, paths[near.second].parent);

    Point larger = rootOf(paths, Ends::of(ends[edge]).first);
    Point smaller = rootOf(paths, Ends::of(ends[edge]).second);
    if (paths[larger].rows < paths[smaller].rows) std::swap(larger, smaller);
    paths[smaller].parent = larger;
    paths[larger].rows += paths[smaller].rows;
    ++paths[larger].merges;
    ends[edge] = Ends{larger, smaller}.packed();
  }
}

}  // namespace

Hierarchy::Hierarchy(const Executor& executor, const Stage& stage, const Edges& edges,
                     const Buffer<double>& cores, const Buffer<std::uint32_t>& repeats) {
  const auto count = static_cast<Point>(repeats.size());
  const Buffer<std::uint32_t> rows = onHost(executor, repeats);
  const Buffer<std::uint64_t> ends = onHost(executor, edges.ends);
  const Buffer<Path> room = hostBuffer<Path>(count);
  Path* const paths = room.data();
  for (Point point = 0; point < count; ++point)
    paths[point] = {point, rows.data()[point], rows.data()[point] > 1 ? 1U : 0U, 0};
  linkPaths(executor, stage.part(0, 0.5), paths, {ends.data(), ends.data() + ends.size()});

  firstMerges_.resize(count + 1);
  for (Point point = 0; point < count; ++point)
    firstMerges_[point + 1] = paths[point].merges += firstMerges_[point];
  merges_ = hostBuffer<Merge>(firstMerges_.back());
  root_ = rootOf(paths, 0);
  paths[root_].end = paths[root_].rows;
  const Buffer<double> lengths = onHost(executor, edges.squaredLengths);
  for (Index edge = ends.size(); edge-- > 0;) {
    if (edge % stepsBetweenReports == 0) stage.part(0.5, 1).report(executor, ends.size() - edge, ends.size());
    const Ends coming = Ends::of(ends.data()[std::max<Index>(edge - lookAhead, 0)]);
    prefetch(paths, coming.first, coming.second);
    const auto [larger, smaller] = Ends::of(ends.data()[edge]);
    merges_.data()[--paths[larger].merges] = {densityAt(lengths.data()[edge]), paths[smaller].rows, smaller};
    paths[smaller].end = paths[larger].end;
    paths[larger].end -= paths[smaller].rows;
  }

  const Buffer<double> squaredCores = onHost(executor, cores);
  ranks_.resize(count);
  for (Point point = 0; point < count; ++point) {
    const Rank own = rows.data()[point];
    ranks_[point] = paths[point].end - own;
    if (own > 1)
      merges_.data()[firstMerges_[point]] = {densityAt(squaredCores.data()[point]), own - 1, noPoint};
  }
}

/// A cluster's *mass* is the sum of its rows over the densities at which it exists.
class Hierarchy::Selection {
 public:
  Selection(const Hierarchy& hierarchy, Index leastRows) : hierarchy_(&hierarchy), leastRows_(leastRows) {}

  std::vector<RankRange> take() && {
    chooseOnPath(hierarchy_->root_, std::nullopt);
    return std::move(chosen_);
  }

 private:
  /// Gives the mass of what it has chosen. `birth` is the density at which the path leaves a larger one.
  // NOLINTNEXTLINE(misc-no-recursion): each call has at most half the rows of its caller.
  double chooseOnPath(Point path, std::optional<double> birth) {
    const Merge* const all = hierarchy_->merges_.data();
    const std::span merges(all + hierarchy_->firstMerges_[path], all + hierarchy_->firstMerges_[path + 1]);
    const std::size_t earlier = chosen_.size();
    Rank rows = 1;
    double density = 0;
    double mass = 0;
    double chosenMass = 0;
    const auto fallTo = [&](double next) {
      if (rows >= leastRows_) mass += rows * (density - next);
      density = next;
    };
    const auto endCluster = [&] {
      // One with no mass exists only by the order of tied edges.
      if (mass > 0 && mass >= chosenMass) {
        chosen_.resize(earlier);
        const bool isOnePoint = merges.front().path == noPoint && rows == merges.front().rows + 1;
        chosen_.push_back({hierarchy_->ranks_[path], rows, isOnePoint});
        chosenMass = mass;
      }
      mass = 0;
    };
    for (const Merge& merge : merges) {
      fallTo(merge.density);
      if (merge.rows >= leastRows_ && merge.path != noPoint) {
        endCluster();
        chosenMass += chooseOnPath(merge.path, merge.density);
      }
      rows += merge.rows;
    }
    if (birth) {
      fallTo(*birth);
      endCluster();
    }
    return chosenMass;
  }

  const Hierarchy* hierarchy_;
  Index leastRows_;
  std::vector<RankRange> chosen_;
};

std::vector<RankRange> Hierarchy::select(Index minClusterSize) const {
  return Selection(*this, minClusterSize).take();
}

}  // namespace warplens::hdbscan
