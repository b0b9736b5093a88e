#include "compute/backend/counting.hpp"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>

namespace warplens {

cuda::HotTiles cuda::HotTiles::choose(const std::vector<unsigned>& hits, Index room) {
  HotTiles hot{.positions = std::vector(hits.size(), cold)};
  for (int tile = 0; tile < std::ssize(hits); ++tile) {
    if (hits[tile] > 0) hot.tiles.push_back(tile);
  }
  const Index kept = std::min({std::ssize(hot.tiles), room, Index{cold}});
  std::ranges::nth_element(hot.tiles, hot.tiles.begin() + kept, std::greater{},
                           [&](int tile) { return hits[tile]; });
  hot.tiles.resize(kept);
  for (std::uint8_t position = 0; const int tile : hot.tiles) hot.positions[tile] = position++;
  return hot;
}

void cpu::countChunks(const Executor& executor, Index count, const Buffer<Index>& totals,
                      const std::function<void(Index, Index, ByteCounts)>& work) {
  tbb::enumerable_thread_specific<std::vector<std::uint8_t>> ofThreads(totals.size());
  forChunks(executor, count, chunkSize,
            [&](Index begin, Index end) { work(begin, end, {ofThreads.local().data(), totals.data()}); });
  forChunks(executor, totals.size(), chunkSize, [&](Index begin, Index end) {
    for (const std::vector<std::uint8_t>& bytes : ofThreads) {
      std::transform(totals.data() + begin, totals.data() + end, bytes.data() + begin, totals.data() + begin,
                     std::plus{});
    }
  });
}

}  // namespace warplens
