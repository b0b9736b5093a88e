// Runs sharded code with a thread for each rank, so that a test needs no MPI.
#pragma once

#include <gtest/gtest.h>

#include <condition_variable>
#include <deque>
#include <map>
#include <thread>

#include "compute/masks/slabs.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens {

class ThreadCommunicator : public Communicator {
 public:
  /// It holds the messages of all ranks, by communicator, sender and receiver.
  struct Mail {
    std::mutex mutex;
    std::condition_variable delivered;
    std::map<std::tuple<std::string, int, int>, std::deque<packing::Bytes>> boxes;
  };

  ThreadCommunicator(std::shared_ptr<Mail> mail, int rank, int size, std::string name = {})
      : mail_(std::move(mail)), rank_(rank), size_(size), name_(std::move(name)) {}

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }

  void exchange(std::span<const std::span<const std::byte>> outgoing,
                std::span<const std::span<std::byte>> incoming) override {
    std::unique_lock lock(mail_->mutex);
    for (int to = 0; to < size_; ++to) {
      if (to != rank_ && !outgoing[to].empty())
        mail_->boxes[{name_, rank_, to}].emplace_back(outgoing[to].begin(), outgoing[to].end());
    }
    mail_->delivered.notify_all();
    for (int from = 0; from < size_; ++from) {
      if (from == rank_ || incoming[from].empty()) continue;
      std::deque<packing::Bytes>& box = mail_->boxes[{name_, from, rank_}];
      mail_->delivered.wait(lock, [&] { return !box.empty(); });
      ASSERT_EQ(box.front().size(), incoming[from].size());
      std::ranges::copy(box.front(), incoming[from].begin());
      box.pop_front();
    }
  }

  [[nodiscard]] std::unique_ptr<Communicator> duplicate() override {
    return std::make_unique<ThreadCommunicator>(mail_, rank_, size_, name_ + '/' + std::to_string(++copies_));
  }

 private:
  std::shared_ptr<Mail> mail_;
  int rank_;
  int size_;
  std::string name_;
  int copies_ = 0;
};

inline constexpr std::array<int, 3> shardCounts{2, 3, 7};

/// Runs `work` on that many ranks, each with an executor like the given one. Throws what they throw.
inline void inShards(const Executor& like, int count, const std::function<void(const Executor&)>& work) {
  like.finish();
  const auto mail = std::make_shared<ThreadCommunicator::Mail>();
  std::vector<std::exception_ptr> errors(count);
  const auto runRank = [&](int rank) {
    SCOPED_TRACE(testing::Message() << "rank " << rank << " of " << count);
    const Executor executor =
        like.watched({}).sibling().across(Shards(std::make_unique<ThreadCommunicator>(mail, rank, count)));
    try {
      executor.shards().together([&] { work(executor); });
    } catch (...) {
      errors[rank] = std::current_exception();
    }
    executor.finish();
  };
  std::vector<std::jthread> ranks(count);
  for (int rank = 0; rank < count; ++rank) ranks[rank] = std::jthread(runRank, rank);
  ranks.clear();
  if (errors.front()) std::rethrow_exception(errors.front());
}

/// Runs `work` on each of the usual numbers of ranks.
inline void inShards(const Executor& like, const std::function<void(const Executor&)>& work) {
  for (const int count : shardCounts) inShards(like, count, work);
}

/// Gives this rank's part of a whole array. Parts are as uneven as after a filter: from three ranks on, the
/// first has none.
inline Array shardOf(const Executor& executor, const Array& whole) {
  const Shards& shards = executor.shards();
  const Index skipped = shards.count() > 2 ? 1 : 0;
  const auto startOf = [&](Index rank) {
    const Index place = std::max<Index>(0, rank - skipped);
    const Index places = shards.count() - skipped;
    return whole.size() * place * (place + 1) / (places * (places + 1));
  };
  const Array part = ownRange(executor, whole, {startOf(shards.rank()), startOf(shards.rank() + 1)});
  // A rank that holds all must not share the whole's cached summary.
  return {part.type(), part.bytes(), part.validBits(), part.rescale()};
}

inline Table shardOf(const Executor& executor, Table whole) {
  for (Column& column : whole.columns) column.values = shardOf(executor, column.values);
  return whole;
}

inline Volume shardOf(const Executor& executor, const Volume& whole) {
  const Array part = slabOfBlock(executor, whole.values, {0, whole.shape[2]}, whole.shape);
  return whole.withValues({part.type(), part.bytes(), part.validBits(), part.rescale()});
}

inline Mask shardOf(const Executor& executor, const Mask& whole) {
  return slabOfBlock(executor, whole, {0, whole.shape[2]}, whole.shape);
}

/// Gives what must be the same for any number of shards: the type, and each element's bytes unless it is
/// missing. It is collective.
inline std::string bytesOf(const Executor& executor, const Array& sharded) {
  const Array array = replicate(executor, sharded);
  std::vector<std::byte> bytes = executor.download(array.bytes());
  const std::vector<std::uint8_t> valid = executor.download(array.validBits());
  const ArrayView view{bytes.data(), valid.empty() ? nullptr : valid.data(), array.size(), array.type()};
  const Index width = sizeOf(array.type());
  std::string text(1, static_cast<char>(array.type()));
  for (Index i = 0; i < array.size(); ++i) {
    text += view.isValid(i) ? '+' : '-';
    if (view.isValid(i)) text.append(reinterpret_cast<const char*>(bytes.data() + i * width), width);
  }
  return text;
}

inline std::string bytesOf(const Executor& executor, const Table& table) {
  std::string text;
  for (const Column& column : table.columns) {
    text += column.name + '\n' + bytesOf(executor, column.values);
    if (!column.dictionary) continue;
    for (const std::string_view word : *column.dictionary) text.append(word).push_back('\n');
  }
  return text;
}

inline std::string bytesOf(const Executor& executor, const Mask& mask) {
  return bytesOf(executor.alone(), Array(fetchBlock(executor, mask, {0, mask.shape[2]}).words));
}

}  // namespace warplens
