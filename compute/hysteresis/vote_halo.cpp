#include "compute/hysteresis/vote_halo.hpp"

#include <map>

#include "compute/backend/loops.hpp"

namespace warplens::segmenting {
namespace {

struct RoundNews {
  VoteTotals totals;
  std::vector<Verdict> verdicts;

  auto members() { return std::tie(totals, verdicts); }
};

std::vector<Verdict> verdictsOn(const Executor& executor, const Electorate& all, const Round& round,
                                Index count, Range voxels) {
  const auto verdicts = executor.allocate<Verdict>(std::min(count, voxels.size() / wordBits + 2));
  const auto listed = executor.filled<Index>(1);
  forEach(executor, count,
          ListVerdicts{all, round, voxels.begin, voxels.end, verdicts.data(), listed.data()});
  return executor.download(verdicts.first(executor.download(listed).front()));
}

/// Another rank's words need not begin where this one's do, so a verdict may bear on two of them.
HaloRound inOwnWords(const Executor& executor, const std::vector<RoundNews>& news, Index firstVoxel) {
  std::map<Index, std::pair<Word, Word>> changes;
  const auto add = [&](Index word, Word decided, Word won) {
    if (decided == 0) return;
    auto& change = changes[word];
    change = {change.first | decided, change.second | won};
  };
  VoteTotals totals;
  for (const RoundNews& ofRank : news) {
    totals.merge(ofRank.totals);
    for (const auto& [first, decided, won] : ofRank.verdicts) {
      const Index word = (first - firstVoxel) >> 6;
      const Index shift = (first - firstVoxel) & (wordBits - 1);
      add(word, decided << shift, won << shift);
      if (shift > 0) add(word + 1, decided >> (wordBits - shift), won >> (wordBits - shift));
    }
  }
  if (changes.empty()) return {totals};
  const auto upload = [&](const auto& view) {
    return executor.upload(std::vector(view.begin(), view.end()));
  };
  const auto bits = std::views::values(changes);
  return {totals, upload(std::views::keys(changes)), upload(std::views::elements<0>(bits)),
          upload(std::views::elements<1>(bits))};
}

}  // namespace

HaloRound exchangeRound(const Executor& executor, const Electorate& all, const Round& round, Index count,
                        const VoteTotals& totals) {
  const Shards& shards = executor.shards();
  std::vector<RoundNews> news(shards.count(), {totals});
  const Index plane = all.shape[0] * all.shape[1];
  if (totals.changedWords > 0 && all.ownBegin > 0) {
    news[shards.rank() - 1].verdicts =
        verdictsOn(executor, all, round, count, {all.ownBegin, all.ownBegin + plane});
  }
  if (totals.changedWords > 0 && all.ownEnd < voxelCount(all.shape)) {
    news[shards.rank() + 1].verdicts =
        verdictsOn(executor, all, round, count, {all.ownEnd - plane, all.ownEnd});
  }
  return inOwnWords(executor, shards.allToAll(std::move(news)), all.firstVoxel);
}

}  // namespace warplens::segmenting
