#include "compute/shards/rounds.hpp"

#include <array>
#include <atomic>

#include "compute/shards/error_record.hpp"

namespace warplens {
namespace {

std::atomic<Index> sentByProcess = 0;

/// It unwinds a rank to the call of `together` at that depth. It is no std::exception, because the rank that
/// failed has passed the handlers on the way already.
struct AgreedFailure {
  int depth = 0;
  std::exception_ptr error;
};

}  // namespace

struct Rounds::Header {
  Kind kind = Kind::data;
  /// Some of what this rank sends is too long for a header, and follows.
  bool hasMore = false;
  int depth = 0;
  Index size = 0;
  /// Most calls send a few numbers, and so take one message.
  std::array<std::byte, 240> data{};

  [[nodiscard]] bool holdsData() const { return size <= std::ssize(data); }
};

Index Rounds::bytesSent() {
  return sentByProcess;
}

void Rounds::exchange(const std::vector<std::span<const std::byte>>& outgoing, const Shards::Placer& place) {
  const std::vector<Header> headers = meet(Kind::data, outgoing);
  std::vector<Index> sizes(headers.size());
  std::ranges::transform(headers, sizes.begin(), &Header::size);
  std::vector<std::span<std::byte>> incoming = place(sizes);
  std::vector<std::span<const std::byte>> longOnes(outgoing.size());
  for (std::size_t other = 0; other < headers.size(); ++other) {
    if (outgoing[other].size() > headers[other].data.size()) longOnes[other] = outgoing[other];
    if (!headers[other].holdsData()) continue;
    std::copy_n(headers[other].data.begin(), sizes[other], incoming[other].begin());
    incoming[other] = {};
  }
  if (std::ranges::none_of(headers, &Header::hasMore)) return;
  meet(Kind::placed);  // A rank may have had no memory for its share.
  transfer(longOnes, incoming);
}

void Rounds::together(const std::function<void()>& work) {
  const int depth = ++depth_;
  try {
    std::exception_ptr error;
    try {
      work();
    } catch (const AgreedFailure&) {
      throw;
    } catch (...) {
      error = std::current_exception();
    }
    meet(error ? Kind::failed : Kind::finished, {}, error);
    depth_ = depth - 1;
  } catch (const AgreedFailure& failure) {
    depth_ = depth - 1;
    if (failure.depth < depth) throw;
    std::rethrow_exception(failure.error);
  }
}

std::unique_ptr<Communicator> Rounds::duplicateCommunicator() {
  meet(Kind::duplicate);
  return communicator_->duplicate();
}

std::vector<Rounds::Header> Rounds::meet(Kind kind, const std::vector<std::span<const std::byte>>& outgoing,
                                         const std::exception_ptr& error) {
  const int self = communicator_->rank();
  const int count = communicator_->size();
  std::vector<Header> sent(count, {.kind = kind, .depth = depth_});
  for (int to = 0; to < std::ssize(outgoing); ++to) {
    if (to == self) continue;
    sent[to].size = std::ssize(outgoing[to]);
    if (sent[to].holdsData()) std::ranges::copy(outgoing[to], sent[to].data.begin());
  }
  const bool hasMore = !std::ranges::all_of(sent, &Header::holdsData);
  std::vector<Header> headers(count);
  std::vector<std::span<const std::byte>> from(count);
  std::vector<std::span<std::byte>> into(count);
  for (int other = 0; other < count; ++other) {
    sent[other].hasMore = hasMore;
    from[other] = std::as_bytes(std::span(&sent[other], 1));
    into[other] = std::as_writable_bytes(std::span(&headers[other], 1));
  }
  transfer(from, into);
  headers[self] = sent[self];

  if (std::ranges::count(headers, Kind::failed, &Header::kind) > 0) agreeOnFailure(headers, error);
  const auto isInStep = [&](const Header& header) { return header.kind == kind && header.depth == depth_; };
  if (!std::ranges::all_of(headers, isInStep))
    throw AgreedFailure{1, std::make_exception_ptr(std::logic_error("the shards have fallen out of step"))};
  return headers;
}

void Rounds::agreeOnFailure(const std::vector<Header>& headers, const std::exception_ptr& own) {
  const auto chosen = std::ranges::min_element(
      headers, {}, [](const Header& header) { return std::pair(header.kind != Kind::failed, header.depth); });
  const auto teller = chosen - headers.begin();
  const bool tells = teller == communicator_->rank();

  const auto passOn = [&](std::span<std::byte> bytes) {
    std::vector<std::span<std::byte>> incoming(headers.size());
    incoming[teller] = bytes;
    transfer(std::vector<std::span<const std::byte>>(headers.size(), bytes.first(tells ? bytes.size() : 0)),
             incoming);
  };
  const packing::Bytes ownRecord = own ? packing::pack(ErrorRecord::of(own)) : packing::Bytes();
  packing::Bytes record = ownRecord;
  std::size_t size = record.size();
  passOn(std::as_writable_bytes(std::span(&size, 1)));
  record.resize(size);
  passOn(record);
  // A rank's own copy of the same error keeps a type that a record does not know.
  throw AgreedFailure{chosen->depth,
                      record == ownRecord ? own : packing::unpack<ErrorRecord>(record).toError()};
}

void Rounds::transfer(const std::vector<std::span<const std::byte>>& outgoing,
                      const std::vector<std::span<std::byte>>& incoming) {
  for (int to = 0; to < std::ssize(outgoing); ++to) {
    if (to != communicator_->rank()) sentByProcess += std::ssize(outgoing[to]);
  }
  communicator_->exchange(outgoing, incoming);
}

}  // namespace warplens
