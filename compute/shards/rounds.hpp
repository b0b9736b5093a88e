#pragma once

#include <exception>

#include "compute/shards/shards.hpp"

namespace warplens {

/// Each collective call is a round, in which every rank sends a header to every other. A rank that has failed
/// takes part in the next round by saying so. So all learn of it in the same round, and none is left waiting.
class Rounds {
 public:
  explicit Rounds(std::unique_ptr<Communicator> communicator) : communicator_(std::move(communicator)) {}

  /// Shards says what these do.
  static Index bytesSent();
  void exchange(const std::vector<std::span<const std::byte>>& outgoing, const Shards::Placer& place);
  void together(const std::function<void()>& work);

  [[nodiscard]] std::unique_ptr<Communicator> duplicateCommunicator();

 private:
  enum class Kind : std::uint8_t { data, placed, duplicate, finished, failed };
  struct Header;

  /// Gives the other ranks' headers. Throws if a rank has failed, or if they are not all of one kind.
  std::vector<Header> meet(Kind kind, const std::vector<std::span<const std::byte>>& outgoing = {},
                           const std::exception_ptr& error = nullptr);
  [[noreturn]] void agreeOnFailure(const std::vector<Header>& headers, const std::exception_ptr& own);
  void transfer(const std::vector<std::span<const std::byte>>& outgoing,
                const std::vector<std::span<std::byte>>& incoming);

  std::unique_ptr<Communicator> communicator_;
  /// It counts the calls of `together` that are running.
  int depth_ = 0;
};

}  // namespace warplens
