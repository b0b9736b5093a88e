#pragma once

#include <condition_variable>
#include <deque>
#include <thread>

#include "app/remote/link/packets.hpp"
#include "app/remote/link/speed_gauge.hpp"
#include "app/remote/link/transport.hpp"

namespace warplens::remote {

/// A link carries messages over a network, compressed. Both of its ends ping each second, so each notices
/// when the other has gone silent. A message in the background goes a few pieces at a time, and so never
/// fills the network's queues ahead of what follows the mouse.
class Link : public Transport {
 public:
  static constexpr std::chrono::seconds longestSilence{8};

  /// The output is made non-blocking.
  Link(int input, int output, const std::stop_token& stop = {});
  ~Link() override;

  void send(std::string_view message) override;
  void sendInBackground(std::uint64_t tag, std::string_view message) override;
  void sendPaced(std::string_view message) override;
  bool withdraw(std::uint64_t tag) override;
  std::optional<std::string_view> receive() override;
  [[nodiscard]] Traffic traffic() const override;

 private:
  using Clock = std::chrono::steady_clock;

  struct Bulk {
    std::uint64_t tag = 0;
    std::string bytes;
    std::size_t sent = 0;
  };

  void writeUntilStopped();
  [[nodiscard]] bool maySendPiece() const;
  /// It is empty if nothing is due.
  std::string nextFrame();
  void takeNote(const Packet& packet);

  std::stop_source stop_;
  std::stop_callback<std::function<void()>> followsStop_;
  Stream stream_;
  Unpacker unpacker_;

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::condition_variable_any bulkSent_;
  std::deque<std::string> frames_;
  std::deque<Bulk> bulk_;
  int piecesInFlight_ = 0;
  Clock::time_point lastMessage_;
  Clock::time_point nextPing_;
  /// What is owed is counted and not queued, so the other end cannot make it grow.
  std::optional<double> owedPong_;
  Index owedReceipts_ = 0;
  Traffic traffic_;
  SpeedGauge gauge_;

  std::jthread writer_;
};

}  // namespace warplens::remote
