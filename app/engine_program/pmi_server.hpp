#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/remote/link/child_process.hpp"

namespace warplens::engine {

/// It answers what MPICH asks its launcher, in version 1 of the Process Management Interface, for ranks that
/// are all on this machine. A request is one line of `key=value` words.
class PmiServer {
 public:
  struct Fault {
    int rank = 0;
    /// It is set if the rank has called MPI_Abort. Otherwise the rank has ended with no word.
    std::optional<int> status;
  };

  /// There is a socket to each rank, in their order.
  explicit PmiServer(std::vector<remote::Descriptor> sockets);

  /// Returns when all ranks have finished with MPI, or at the first fault.
  std::optional<Fault> serve();

 private:
  using Request = std::map<std::string, std::string>;

  void answer(int rank, Request& request);
  void reply(int rank, const std::string& line) const;

  std::vector<remote::Descriptor> sockets_;
  /// MPICH names its shared memory after this, so no other job may have it, now or earlier.
  std::string jobName_;
  /// The ranks put their addresses here for each other.
  std::map<std::string, std::string> store_;
  std::vector<int> atBarrier_;
};

}  // namespace warplens::engine
