#include "app/shard_program/mpi_communicator.hpp"

#include <algorithm>
#include <format>
#include <thread>
#include <vector>

#include "base/error.hpp"

namespace warplens::engine {
namespace {

using namespace std::chrono_literals;

/// MPI may copy a message in one go, and serves no other thread meanwhile.
constexpr std::size_t mostBytesAtOnce = 64 << 20;

/// Gives the position of a request that is still open after `longest`, if there is one.
std::optional<std::size_t> waitForAll(std::span<MPI_Request> requests, std::size_t bytes,
                                      std::optional<std::chrono::seconds> longest = {}) {
  // Bytes move only while both ends call MPI, so there is no sleep for as long as they should take.
  const auto busyUntil = std::chrono::steady_clock::now() + 200us + bytes * 2ns;
  // Sleeps are counted, and not the clock, so that a time in which all ranks were suspended is no stall.
  std::chrono::nanoseconds slept{};
  for (std::size_t open = 0; open < requests.size();) {
    int isDone = 0;
    MPI_Test(&requests[open], &isDone, MPI_STATUS_IGNORE);
    if (isDone != 0) {
      ++open;
    } else if (std::chrono::steady_clock::now() < busyUntil) {
      std::this_thread::yield();
    } else if (longest && slept >= *longest) {
      return open;
    } else {
      const auto nap = std::clamp<std::chrono::nanoseconds>(slept / 32, 50us, 20ms);
      std::this_thread::sleep_for(nap);
      slept += nap;
    }
  }
  return std::nullopt;
}

std::unique_ptr<MpiCommunicator> duplicateOf(MPI_Comm original) {
  MPI_Comm copy = MPI_COMM_NULL;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Comm_idup(original, &copy, &request);
  waitForAll({&request, 1}, 0);
  return std::make_unique<MpiCommunicator>(copy);
}

template <class Byte>
std::span<Byte> pieceOf(std::span<Byte> bytes, std::size_t first) {
  const std::span<Byte> rest = bytes.subspan(std::min(first, bytes.size()));
  return rest.first(std::min(rest.size(), mostBytesAtOnce));
}

}  // namespace

std::unique_ptr<MpiCommunicator> MpiCommunicator::ofWorld() {
  return duplicateOf(MPI_COMM_WORLD);
}

MpiCommunicator::MpiCommunicator(MPI_Comm handle) : handle_(handle) {
  MPI_Comm_rank(handle_, &rank_);
  MPI_Comm_size(handle_, &size_);
}

MpiCommunicator::~MpiCommunicator() {
  MPI_Comm_free(&handle_);
}

void MpiCommunicator::exchange(std::span<const std::span<const std::byte>> outgoing,
                               std::span<const std::span<std::byte>> incoming) {
  for (std::size_t first = 0;; first += mostBytesAtOnce) {
    std::vector<MPI_Request> requests;
    std::vector<int> partners;
    std::size_t bytes = 0;
    const auto begin = [&](const auto& call, auto piece, int partner) {
      if (piece.empty()) return;
      call(piece.data(), static_cast<int>(piece.size()), MPI_BYTE, partner, 0, handle_,
           &requests.emplace_back());
      partners.push_back(partner);
      bytes += piece.size();
    };
    // Each rank starts with its neighbour, so that they do not all turn to one at first.
    for (int step = 1; step < size_; ++step) {
      const int from = (rank_ + size_ - step) % size_;
      const int to = (rank_ + step) % size_;
      begin(MPI_Irecv, pieceOf(incoming[from], first), from);
      begin(MPI_Isend, pieceOf(outgoing[to], first), to);
    }
    if (requests.empty()) return;
    if (const std::optional<std::size_t> late = waitForAll(requests, bytes, longestWait_))
      throw Error(std::format("shard {} of {} no longer answers", partners[*late] + 1, size_));
  }
}

std::unique_ptr<Communicator> MpiCommunicator::duplicate() {
  return duplicateOf(handle_);
}

}  // namespace warplens::engine
