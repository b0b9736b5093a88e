// Sorts more than the card holds. Each piece is sorted into a run. Each piece of the result is then a stretch
// of every run, which the host finds by searching them; side by side and sorted again, they are merged.
#include <algorithm>
#include <numeric>
#include <ranges>

#include "compute/backend/primitives_detail.hpp"

namespace warplens {
namespace {

struct KeysAndValues {
  Words keys;
  Words values;

  /// Of the same widths, with the memory that `allocate(bytes)` gives.
  [[nodiscard]] KeysAndValues resized(Index size, const auto& allocate) const {
    return {{allocate(size * widthOf(keys)), keys.wide}, {allocate(size * widthOf(values)), values.wide}};
  }

  void queueCopy(const Executor& executor, Index to, const KeysAndValues& source, Index from,
                 Index count) const {
    for (const auto part : {&KeysAndValues::keys, &KeysAndValues::values}) {
      const Index width = widthOf(source.*part);
      executor.queueCopy((this->*part).bytes.data() + to * width, (source.*part).bytes.data() + from * width,
                         count * width);
    }
  }

  /// 0 if there are none.
  static Index widthOf(const Words& words) {
    return words.size() == 0 ? 0 : words.bytes.size() / words.size();
  }
};

struct Stretch {
  Index begin;
  Index end;
};

/// The place in a sorted stretch of the first key that fails `test`.
Index endOfKeys(WordsView keys, Stretch stretch, const auto& test) {
  const auto places = std::views::iota(stretch.begin, stretch.end);
  const auto end = std::ranges::partition_point(places, [&](Index i) { return test(keys.get(i)); });
  return end != places.end() ? *end : stretch.end;
}

/// Takes the `count` least keys off the fronts of the runs. Among equals, earlier runs go first.
std::vector<Stretch> takeLeast(WordsView keys, std::vector<Stretch>& runs, Index count, int bits) {
  const auto countBelow = [&](std::uint64_t limit) {
    Index below = 0;
    for (const Stretch run : runs)
      below += endOfKeys(keys, run, [&](auto key) { return key < limit; }) - run.begin;
    return below;
  };
  std::uint64_t last = 0;
  for (std::uint64_t bit = std::uint64_t{1} << (bits - 1); bit != 0; bit >>= 1) {
    if (countBelow(last | bit) < count) last |= bit;
  }

  std::vector<Stretch> taken;
  taken.reserve(runs.size());
  for (Index equalsLeft = count - countBelow(last); Stretch& run : runs) {
    const Index firstEqual = endOfKeys(keys, run, [&](auto key) { return key < last; });
    const Index equals =
        std::min(equalsLeft, endOfKeys(keys, run, [&](auto key) { return key <= last; }) - firstEqual);
    equalsLeft -= equals;
    taken.push_back({run.begin, firstEqual + equals});
    run.begin = taken.back().end;
  }
  return taken;
}

void sortStretches(const Executor& executor, const KeysAndValues& from, const std::vector<Stretch>& stretches,
                   const KeysAndValues& to, Stretch place, int bits) {
  executor.checkStop();
  KeysAndValues piece = from.resized(place.end - place.begin, [&](Index bytes) {
    return executor.allocate<std::byte>(bytes, MemoryUse::scratch);
  });
  for (Index filled = 0; const auto [begin, end] : stretches) {
    piece.queueCopy(executor, filled, from, begin, end - begin);
    filled += end - begin;
  }
  sortAtOnce(executor, piece.keys, piece.values, bits);
  to.queueCopy(executor, place.begin, piece, 0, place.end - place.begin);
  executor.finish();
}

}  // namespace

void sortInPieces(const Executor& executor, Words& keys, Words& values, int bits) {
  const KeysAndValues whole{keys, values};
  const Index size = keys.size();
  constexpr Index mostRuns = 256;  // The searches and copies go with their square.
  const Index step =
      std::max(executor.pieceBytes() / (KeysAndValues::widthOf(keys) + KeysAndValues::widthOf(values)),
               divideUp(size, mostRuns));
  std::vector<Stretch> pieces;
  for (Index begin = 0; begin < size; begin += step) pieces.push_back({begin, std::min(size, begin + step)});

  const KeysAndValues sorted =
      whole.resized(size, [&](Index bytes) { return executor.allocateShared(bytes); });
  for (const Stretch piece : pieces) sortStretches(executor, whole, {piece}, sorted, piece, bits);
  std::vector<Stretch> runs = pieces;
  for (const Stretch piece : pieces) {
    sortStretches(executor, sorted, takeLeast(sorted.keys.view(), runs, piece.end - piece.begin, bits), whole,
                  piece, bits);
  }
}

}  // namespace warplens
