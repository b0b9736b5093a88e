#include "compute/text/text_pool.hpp"

#include <boost/container_hash/hash.hpp>

#include <cstring>
#include <numeric>

#include "base/error.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/text/sort_texts.hpp"

namespace warplens {
namespace {

struct HashedText {
  std::uint64_t hash = 0;
  /// Its place among the texts of one call.
  std::int32_t place = 0;
};

std::uint64_t hashOfText(std::string_view text) {
  return boost::hash<std::string_view>{}(text);
}

/// The lowest bits of a hash choose a slot and the highest are its tag, so those in between choose the shard.
std::size_t shardOfHash(std::uint64_t hash, std::size_t shards) {
  return (hash >> 30) & (shards - 1);
}

}  // namespace

/// A hash set of its own lock. A look-up among millions of texts misses the cache twice, for the slot and for
/// the letters. A library's set would wait for each miss in turn, whereas this one fetches them ahead.
class alignas(64) TextPool::Shard {
 public:
  /// Calls `take(place, number)` for each, with the number that its text has in this shard.
  template <class Take>
  void add(std::span<const HashedText> wanted, std::span<const std::string_view> texts, const Take& take) {
    constexpr Index ahead = 8;
    const std::scoped_lock lock(mutex_);
    makeRoom(count_ + std::ssize(wanted));
    for (Index i = -2 * ahead; i < std::ssize(wanted); ++i) {
      if (i + 2 * ahead < std::ssize(wanted)) __builtin_prefetch(&firstSlot(wanted[i + 2 * ahead].hash));
      if (i + ahead >= 0 && i + ahead < std::ssize(wanted))
        __builtin_prefetch(recordIn(firstSlot(wanted[i + ahead].hash)));
      if (i >= 0) take(wanted[i].place, numberOf(texts[wanted[i].place], wanted[i].hash));
    }
  }

  [[nodiscard]] Index count() const { return count_; }

  /// They come in the order of their numbers.
  template <class Visit>
  void forEachText(const Visit& visit) const {
    for (std::size_t word = 1; word < records_.size();) {
      const StoredText text(&records_[word + 1]);
      visit(text, word);
      word += 1 + StoredText::wordsFor(text.view());
    }
  }

  void dropSlots() { slots_ = std::vector<std::uint64_t>(); }

 private:
  /// Below its tag, a slot has the place of a record, or 0 if it is free.
  static constexpr std::uint64_t placeBits = (std::uint64_t{1} << 40) - 1;

  std::uint64_t& firstSlot(std::uint64_t hash) { return slots_[hash & (slots_.size() - 1)]; }
  [[nodiscard]] const std::uint32_t* recordIn(std::uint64_t slot) const {
    return &records_[slot & placeBits];
  }

  /// Gives the slot that has the text, or else the free one that is to get it.
  std::uint64_t& slotOf(std::string_view text, std::uint64_t hash) {
    for (std::uint64_t probe = hash;; ++probe) {
      std::uint64_t& slot = firstSlot(probe);
      if (slot == 0 || ((slot ^ hash) <= placeBits && StoredText(recordIn(slot) + 1).view() == text))
        return slot;
    }
  }

  Index numberOf(std::string_view text, std::uint64_t hash) {
    std::uint64_t& slot = slotOf(text, hash);
    if (slot != 0) return *recordIn(slot);
    slot = (hash & ~placeBits) | records_.size();
    records_.push_back(static_cast<std::uint32_t>(count_));
    StoredText::append(records_, text);
    return count_++;
  }

  void makeRoom(Index count) {
    const auto needed = static_cast<std::size_t>(count + count / 2 + 1);
    if (needed <= slots_.size()) return;
    slots_.assign(std::bit_ceil(needed), 0);
    forEachText([this](StoredText text, std::size_t word) {
      const std::uint64_t hash = hashOfText(text.view());
      slotOf(text.view(), hash) = (hash & ~placeBits) | word;
    });
  }

  std::mutex mutex_;
  std::vector<std::uint64_t> slots_;
  /// A record is a text's number and then the text. None starts at 0.
  std::vector<std::uint32_t> records_{0};
  Index count_ = 0;
};

TextPool::TextPool() : shards_(std::bit_ceil(std::min(4U * cpu::threadCount(), 1024U))) {}

TextPool::~TextPool() = default;

void TextPool::add(std::span<const std::string_view> texts, std::int32_t* tickets) {
  const std::size_t shards = shards_.size();
  // A text that has just been seen needs no shard, which spares a column of few categories all the locks.
  std::array<HashedText, 256> recent{};
  std::vector<std::pair<std::int32_t, std::int32_t>> repeats;
  std::vector<HashedText> fresh;
  fresh.reserve(texts.size());
  std::vector<std::size_t> starts(shards + 1);
  for (std::int32_t place = 0; place < std::ssize(texts); ++place) {
    tickets[place] = noCode;
    if (texts[place].empty()) continue;
    const std::uint64_t hash = hashOfText(texts[place]);
    HashedText& last = recent[hash % recent.size()];
    if (last.hash == hash && last.place < place && texts[last.place] == texts[place]) {
      repeats.emplace_back(place, last.place);
    } else {
      fresh.push_back(last = {hash, place});
      ++starts[shardOfHash(hash, shards)];
    }
  }
  if (fresh.empty()) return;

  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<HashedText> byShard(fresh.size());
  for (const HashedText& text : fresh) byShard[--starts[shardOfHash(text.hash, shards)]] = text;
  // Threads start at different shards, or they would queue behind each other all the way.
  for (std::size_t turn = 0; turn < shards; ++turn) {
    const std::size_t shard = (fresh.back().hash + turn) & (shards - 1);
    if (starts[shard] == starts[shard + 1]) continue;
    shards_[shard].add(std::span(byShard).subspan(starts[shard], starts[shard + 1] - starts[shard]), texts,
                       [&](std::int32_t place, Index number) {
                         const auto ticket = number * shards + shard;
                         if (!std::in_range<std::int32_t>(ticket))
                           throw Error("a column has too many distinct texts");
                         tickets[place] = static_cast<std::int32_t>(ticket);
                       });
  }
  for (const auto& [place, first] : repeats) tickets[place] = tickets[first];
}

Column TextPool::finish(const Executor& executor, const Buffer<std::int32_t>& tickets) {
  const Index shards = std::ssize(shards_);
  std::vector<Index> firsts{0};
  Index mostInShard = 0;
  for (Shard& shard : shards_) {
    shard.dropSlots();
    firsts.push_back(firsts.back() + shard.count());
    mostInShard = std::max(mostInShard, shard.count());
  }
  auto sorted = hostBuffer<KeyedText>(firsts.back());
  cpu::forChunks(executor, shards, 1, [&](Index shard, Index /*end*/) {
    KeyedText* next = sorted.data() + firsts[shard];
    shards_[shard].forEachText([&](StoredText text, std::size_t /*word*/) { *next++ = {.text = text}; });
  });
  const std::span texts(sorted.data(), sorted.size());
  sortTexts(executor, texts);

  const auto codeOfTicket = hostBuffer<std::int32_t>(mostInShard * shards);
  std::vector<Index> starts(texts.size() + 1);
  cpu::forChunks(executor, sorted.size(), cpu::chunkSize, [&](Index begin, Index end) {
    for (Index code = begin; code < end; ++code) {
      const StoredText text = texts[code].text;
      const auto shard = static_cast<Index>(shardOfHash(hashOfText(text.view()), shards));
      codeOfTicket.data()[text.wordBefore() * shards + shard] = static_cast<std::int32_t>(code);
      starts[code + 1] = std::ssize(text.view());
    }
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<char> letters(starts.back());
  cpu::forChunks(executor, sorted.size(), cpu::chunkSize, [&](Index begin, Index end) {
    for (Index code = begin; code < end; ++code)
      std::ranges::copy(texts[code].text.view(), letters.begin() + starts[code]);
  });
  sorted = {};
  shards_ = std::vector<Shard>(shards);

  std::int32_t* const codes = tickets.data();
  const auto validBits = hostBuffer<std::uint8_t>(divideUp(tickets.size(), 8));
  cpu::forChunks(executor, validBits.size(), cpu::chunkSize, [&](Index begin, Index end) {
    for (Index byte = begin; byte < end; ++byte) {
      validBits.data()[byte] = packValidByte(byte, tickets.size(), [&](Index row) {
        const bool isPresent = codes[row] != noCode;
        codes[row] = isPresent ? codeOfTicket.data()[codes[row]] : 0;
        return isPresent;
      });
    }
  });
  return {.values = Array(tickets, validBits),
          .kind = ColumnKind::text,
          .dictionary = std::make_shared<Dictionary>(std::move(letters), std::move(starts))};
}

}  // namespace warplens
