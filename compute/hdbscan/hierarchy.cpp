#include "compute/hdbscan/hierarchy.hpp"

#include "compute/backend/transfer.hpp"

namespace warplens::hdbscan {
namespace {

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
  return toHost(executor, Array(values)).bytes().template as<T>();
}

/// It runs on the host's cores, whatever the executor's device.
template <class Visit>
void forEachOnHost(const Executor& executor, Index count, const Visit& visit) {
  cpu::forChunks(executor, count, cpu::chunkSize, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) visit(i);
  });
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

/// Gives each path its room, and leaves it with the end of that.
Buffer<std::uint32_t> placePaths(const Executor& executor, std::span<Path> paths) {
  const auto firsts = hostBuffer<std::uint32_t>(std::ssize(paths) + 1);
  firsts.data()[0] = 0;
  for (Index point = 0; point < std::ssize(paths); ++point) {
    if (point % stepsBetweenReports == 0) executor.checkStop();
    firsts.data()[point + 1] = paths[point].merges += firsts.data()[point];
  }
  return firsts;
}

/// From the last merge to the first, the smaller side takes the highest ranks that the larger has left.
void listMerges(const Executor& executor, const Stage& stage, Path* paths,
                std::span<const std::uint64_t> ends, const double* squaredLengths, Merge* merges) {
  const Index count = std::ssize(ends);
  for (Index edge = count; edge-- > 0;) {
    if (edge % stepsBetweenReports == 0) stage.report(executor, count - edge, count);
    const Ends far = Ends::of(ends[std::max<Index>(edge - lookAhead, 0)]);
    prefetch(paths, far.first, far.second);
    const auto [larger, smaller] = Ends::of(ends[edge]);
    merges[--paths[larger].merges] = {densityAt(squaredLengths[edge]), paths[smaller].rows, smaller};
    paths[smaller].end = paths[larger].end;
    paths[larger].end -= paths[smaller].rows;
  }
}

Buffer<MergeBlock> sumUpBlocks(const Executor& executor, const Buffer<Merge>& merges) {
  const auto blocks = hostBuffer<MergeBlock>(merges.size() / MergeBlock::size);
  forEachOnHost(executor, blocks.size(), [&](Index i) {
    const std::span<const Merge> own(merges.data() + i * MergeBlock::size, MergeBlock::size);
    MergeBlock block{.lastDensity = own.back().density};
    for (const Merge& merge : own) {
      block.mass += merge.rows * (merge.density - block.lastDensity);
      block.rows += merge.rows;
      block.mostRows = std::max(block.mostRows, merge.rows);
    }
    blocks.data()[i] = block;
  });
  return blocks;
}

}  // namespace

Hierarchy buildHierarchy(const Executor& executor, const Stage& stage, const Edges& edges,
                         const Buffer<double>& cores, const Buffer<std::uint32_t>& repeats) {
  const Index count = repeats.size();
  const Buffer<std::uint32_t> rows = onHost(executor, repeats);
  const Buffer<std::uint64_t> hostEnds = onHost(executor, edges.ends);
  const std::span<std::uint64_t> ends(hostEnds.data(), hostEnds.size());
  const Buffer<Path> room = hostBuffer<Path>(count);
  Path* const paths = room.data();
  forEachOnHost(executor, count, [&](Index point) {
    paths[point] = {static_cast<Point>(point), rows.data()[point], rows.data()[point] > 1 ? 1U : 0U, 0};
  });
  linkPaths(executor, stage.part(0, 0.5), paths, ends);

  Hierarchy tree{.firstMerges = placePaths(executor, std::span<Path>(paths, count)),
                 .ranks = hostBuffer<Rank>(count),
                 .root = rootOf(paths, 0)};
  tree.merges = hostBuffer<Merge>(tree.firstMerges.data()[count]);
  paths[tree.root].end = paths[tree.root].rows;
  listMerges(executor, stage.part(0.5, 1), paths, ends, onHost(executor, edges.squaredLengths).data(),
             tree.merges.data());

  const Buffer<double> squaredCores = onHost(executor, cores);
  forEachOnHost(executor, count, [&](Index point) {
    const Rank own = rows.data()[point];
    tree.ranks.data()[point] = paths[point].end - own;
    if (own > 1) {
      tree.merges.data()[tree.firstMerges.data()[point]] = {densityAt(squaredCores.data()[point]), own - 1,
                                                            neighbors::noPoint};
    }
  });
  tree.blocks = sumUpBlocks(executor, tree.merges);
  return tree;
}

}  // namespace warplens::hdbscan
