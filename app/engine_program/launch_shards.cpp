#include "app/engine_program/launch_shards.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <format>

#include "app/engine_program/pmi_server.hpp"
#include "app/remote/link/connection.hpp"
#include "app/remote/link/greeting.hpp"

namespace warplens::engine {
namespace {

[[noreturn]] void throwLastError(std::string_view action) {
  throw Error(std::format("cannot {}: {}", action, std::generic_category().message(errno)));
}

/// Turns this process into a shell that runs a command, in which "$@" is the shard's program with its
/// arguments.
[[noreturn]] void execute(const std::string& command, const std::string& option, int count) {
  // UCX would otherwise load every module that it finds, also one that takes hold of CUDA.
  const std::string script =
      R"(export PATH="$0:$PATH" UCX_MODULES="${UCX_MODULES:-cma}" MPIR_CVAR_SUPPRESS_ABORT_MESSAGE=1; )" +
      command;
  execl("/bin/sh", "sh", "-c", script.c_str(), remote::programBeside(remote::launcherFolder).c_str(),
        remote::programBeside(remote::shardProgram).c_str(), option.c_str(), std::to_string(count).c_str(),
        nullptr);
  throwLastError("run /bin/sh");
}

pid_t startRank(int rank, int count, const std::string& option, const remote::Descriptor& socket) {
  const pid_t child = fork();
  if (child < 0) throwLastError("start a shard");
  if (child > 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  fcntl(socket.get(), F_SETFD, 0);  // Of all the sockets, only this one stays open in the shard.
  // With these transports, the ranks talk through shared memory alone.
  execute(std::format(R"(export UCX_TLS=self,sm PMI_FD={} PMI_RANK={} PMI_SIZE={}; exec "$@" {})",
                      socket.get(), rank, count, rank == 0 ? "" : "</dev/null >&2"),
          option, count);
}

int exitStatusOf(pid_t rank) {
  constexpr int signalled = 128;
  int status = 0;
  waitpid(rank, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : signalled + WTERMSIG(status);
}

/// SIGTERM lets a rank remove a half-written export. One that is frozen needs SIGKILL.
void endAll(const std::vector<pid_t>& ranks) {
  for (const pid_t rank : ranks) kill(rank, SIGTERM);
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  for (const pid_t rank : ranks) kill(rank, SIGKILL);
}

/// mpiexec would listen on every interface, and ask no one who connects for a key.
int runOnThisMachine(int count, const std::string& option) {
  std::vector<pid_t> ranks;
  std::vector<remote::Descriptor> sockets;
  for (int rank = 0; rank < count; ++rank) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throwLastError("start a shard");
    sockets.emplace_back(ends[0]);
    ranks.push_back(startRank(rank, count, option, remote::Descriptor(ends[1])));
  }
  std::signal(SIGPIPE, SIG_IGN);
  PmiServer server(std::move(sockets));
  const std::optional<PmiServer::Fault> fault = server.serve();
  if (fault) endAll(ranks);
  std::vector<int> statuses(count);
  std::ranges::transform(ranks, statuses.begin(), exitStatusOf);
  return fault ? fault->status.value_or(statuses[fault->rank]) : std::ranges::max(statuses);
}

}  // namespace

int runShards(int count, const std::string& launcher, const std::string& option) {
  if (launcher.empty()) return runOnThisMachine(count, option);
  execute(std::format(R"(exec {} -n {} "$@")", launcher, count), option, count);
}

}  // namespace warplens::engine
