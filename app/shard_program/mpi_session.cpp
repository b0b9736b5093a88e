#include "app/shard_program/mpi_session.hpp"

#include <condition_variable>
#include <filesystem>
#include <fstream>

#include "app/engine_program/serving.hpp"
#include "app/shard_program/mpi_communicator.hpp"

namespace warplens::engine {
namespace {

/// A stall is detected before a Link times out, so that the window hears the cause.
constexpr std::chrono::seconds longestStall{6};

/// The ranks go on greeting each other until all want to stop, since one that has left would seem stalled.
void watch(const std::stop_token& stop, const Shards& shards) {
  std::mutex mutex;
  std::condition_variable_any stopped;
  try {
    while (!shards.all(stop.stop_requested())) {
      std::unique_lock lock(mutex);
      stopped.wait_for(lock, stop, std::chrono::seconds(1), [] { return false; });
    }
  } catch (const Error& error) {
    sayLastWords(error.what());
    exitNow(1);
  }
}

/// MPICH removes these files only at an orderly end, so each killed run would keep some memory for good.
void unlinkSharedMemory() {
  std::ifstream mappings("/proc/self/maps");
  for (std::string line; std::getline(mappings, line);) {
    std::error_code ignored;
    if (const std::size_t name = line.find("/dev/shm/mpich_"); name != std::string::npos)
      std::filesystem::remove(line.substr(name), ignored);
  }
}

}  // namespace

MpiSession::MpiSession() {
  int granted = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_MULTIPLE, &granted);
  // After a plain exit, the launcher would go on waiting for the ranks on other machines.
  abortThrough([](int status) { MPI_Abort(MPI_COMM_WORLD, status); });
  shards_ = Shards(MpiCommunicator::ofWorld());
  std::unique_ptr<MpiCommunicator> watched = MpiCommunicator::ofWorld();
  watched->limitWaiting(longestStall);
  unlinkSharedMemory();
  watchdog_ = std::jthread(watch, Shards(std::move(watched)));
}

MpiSession::~MpiSession() {
  watchdog_ = {};
  shards_ = {};
  abortThrough(nullptr);
  MPI_Finalize();
}

}  // namespace warplens::engine
