#pragma once

#include <mpi.h>

#include <chrono>
#include <optional>

#include "compute/shards/communicator.hpp"

namespace warplens::engine {

/// It waits by testing and sleeping, because a blocking call of MPI keeps a core busy. An error of MPI ends
/// all ranks.
class MpiCommunicator : public Communicator {
 public:
  /// Gives one of all the ranks that the launcher has started. It is collective.
  static std::unique_ptr<MpiCommunicator> ofWorld();

  /// It owns the handle.
  explicit MpiCommunicator(MPI_Comm handle);
  MpiCommunicator(const MpiCommunicator&) = delete;
  MpiCommunicator& operator=(const MpiCommunicator&) = delete;
  ~MpiCommunicator() override;

  /// From now on, `exchange` throws Error if a rank keeps it waiting for that long.
  void limitWaiting(std::chrono::seconds longest) { longestWait_ = longest; }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }
  void exchange(std::span<const std::span<const std::byte>> outgoing,
                std::span<const std::span<std::byte>> incoming) override;
  [[nodiscard]] std::unique_ptr<Communicator> duplicate() override;

 private:
  MPI_Comm handle_;
  int rank_ = 0;
  int size_ = 0;
  std::optional<std::chrono::seconds> longestWait_;
};

}  // namespace warplens::engine
