#include "app/remote/link/link.hpp"

#include <fcntl.h>

#include <algorithm>

namespace warplens::remote {

Link::Link(int input, int output, const std::stop_token& stop)
    : followsStop_(stop, [this] { stop_.request_stop(); }), stream_(input, output, stop_.get_token()) {
  fcntl(output, F_SETFL, fcntl(output, F_GETFL) | O_NONBLOCK);
  stream_.limitSilence(longestSilence);
  writer_ = std::jthread(&Link::writeUntilStopped, this);
}

Link::~Link() {
  stop_.request_stop();
}

void Link::send(std::string_view message) {
  std::string frame = Packet{PacketKind::message, compress(message)}.frame();
  const std::scoped_lock lock(mutex_);
  frames_.push_back(std::move(frame));
  lastMessage_ = Clock::now();
  changed_.notify_one();
}

void Link::sendInBackground(std::uint64_t tag, std::string_view message) {
  std::string bytes = compress(message);
  const std::scoped_lock lock(mutex_);
  bulk_.push_back({tag, std::move(bytes)});
  changed_.notify_one();
}

void Link::sendPaced(std::string_view message) {
  sendInBackground(0, message);
  std::unique_lock lock(mutex_);
  bulkSent_.wait(lock, stop_.get_token(), [this] { return bulk_.empty(); });
}

bool Link::withdraw(std::uint64_t tag) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(bulk_, tag, &Bulk::tag);
  if (found == bulk_.end()) return false;
  if (found->sent > 0) frames_.push_back(Packet{PacketKind::dropped}.frame());
  bulk_.erase(found);
  changed_.notify_one();
  return true;
}

Traffic Link::traffic() const {
  const std::scoped_lock lock(mutex_);
  return traffic_;
}

void Link::writeUntilStopped() {
  const std::stop_token stop = stop_.get_token();
  for (std::string frame; !stop.stop_requested(); frame.clear()) {
    std::unique_lock lock(mutex_);
    changed_.wait_until(lock, stop, nextPing_, [&] { return !(frame = nextFrame()).empty(); });
    lock.unlock();
    if (!frame.empty() && !stream_.writeFrame(frame)) return;
  }
}

// While the user is at work, only a little is in flight. Otherwise there is enough to fill a long, fast link.
bool Link::maySendPiece() const {
  const bool isQuiet = Clock::now() - lastMessage_ > std::chrono::milliseconds(300);
  return !bulk_.empty() && piecesInFlight_ < (isQuiet ? 16 : 2);
}

std::string Link::nextFrame() {
  if (const std::optional<double> time = std::exchange(owedPong_, {}))
    return Packet{PacketKind::pong, {}, *time}.frame();
  if (Clock::now() >= nextPing_) {
    nextPing_ = Clock::now() + std::chrono::seconds(1);
    return Packet{PacketKind::ping}.frame();
  }
  if (owedReceipts_ > 0) {
    --owedReceipts_;
    return Packet{PacketKind::receipt}.frame();
  }
  if (!frames_.empty()) {
    std::string frame = std::move(frames_.front());
    frames_.pop_front();
    return frame;
  }
  if (!maySendPiece()) return {};
  // All that is in flight must fit a pipe of 1 MiB, since mpiexec gives up if its first rank's input is full.
  constexpr std::size_t pieceBytes = 48 << 10;
  Bulk& bulk = bulk_.front();
  const std::string_view piece = std::string_view(bulk.bytes).substr(bulk.sent, pieceBytes);
  std::string frame = Packet{PacketKind::piece, piece}.frame();
  ++piecesInFlight_;
  bulk.sent += piece.size();
  if (bulk.sent < bulk.bytes.size()) return frame;
  bulk_.pop_front();
  bulkSent_.notify_all();
  frames_.push_front(Packet{PacketKind::end}.frame());
  return frame;
}

void Link::takeNote(const Packet& packet) {
  const double now = clockSeconds();
  const std::scoped_lock lock(mutex_);
  traffic_.receivedBytes += packet.bytesOnWire();
  gauge_.take(packet.time, now, packet.bytesOnWire(), packet.kind == PacketKind::ping);
  traffic_.bytesPerSecond = gauge_.bytesPerSecond();
  if (packet.kind == PacketKind::message) return;
  if (packet.kind == PacketKind::piece) ++owedReceipts_;
  if (packet.kind == PacketKind::receipt) piecesInFlight_ = std::max(0, piecesInFlight_ - 1);
  if (packet.kind == PacketKind::ping) owedPong_ = packet.time;
  if (packet.kind == PacketKind::pong && packet.time <= now)
    traffic_.roundTripMilliseconds = 1000 * (now - packet.time);
  changed_.notify_one();
}

std::optional<std::string_view> Link::receive() {
  while (const std::optional<std::string_view> frame = stream_.readFrame()) {
    const Packet packet = Packet::from(*frame);
    takeNote(packet);
    const std::optional<std::string_view> message = unpacker_.take(packet);
    if (!message) continue;
    const std::scoped_lock lock(mutex_);
    traffic_.latestMessageBytes = static_cast<Index>(unpacker_.latestBytes());
    return message;
  }
  return std::nullopt;
}

}  // namespace warplens::remote
