#include "app/engine_program/launch_shards.hpp"

#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <format>
#include <fstream>

#include "app/remote/link/connection.hpp"
#include "app/remote/link/greeting.hpp"

namespace warplens::engine {
namespace {

/// The ranks talk through shared memory, and a scheduler's allocation is not to draw them elsewhere.
constexpr const char* localLauncher =
    "mpiexec -launcher fork -rmk user -hosts 127.0.0.1 -localhost 127.0.0.1 -genv UCX_TLS self,sm";

bool writeProcFile(const char* path, const std::string& text) {
  return (std::ofstream(path) << text << std::flush).good();
}

/// Moves this process into a network of its own, which has only the loopback interface.
bool enterOwnNetwork() {
  const std::string user = std::format("{0} {0} 1", geteuid());
  const std::string group = std::format("{0} {0} 1", getegid());
  const bool hasEntered =
      unshare(CLONE_NEWNET) == 0 ||
      (unshare(CLONE_NEWUSER | CLONE_NEWNET) == 0 && writeProcFile("/proc/self/uid_map", user) &&
       writeProcFile("/proc/self/setgroups", "deny") && writeProcFile("/proc/self/gid_map", group));
  if (!hasEntered) return false;
  ifreq loopback{};
  std::string_view("lo").copy(static_cast<char*>(loopback.ifr_name), IFNAMSIZ);
  loopback.ifr_flags = IFF_UP;
  const remote::Descriptor control(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  return ioctl(control.get(), SIOCSIFFLAGS, &loopback) == 0;
}

/// mpiexec listens on every interface, and asks no one who connects for a key. Some systems allow only the
/// first steps into a network of one's own, from which there is no way back, so a child tries it first.
void hideFromNetwork() {
  const pid_t trial = fork();
  if (trial == 0) _exit(enterOwnNetwork() ? 0 : 1);
  if (int status = 1; trial > 0 && waitpid(trial, &status, 0) == trial && status == 0) enterOwnNetwork();
}

}  // namespace

void launchShards(const std::string& count, const std::string& launcher, const std::string& option) {
  if (launcher.empty()) hideFromNetwork();
  // UCX would otherwise load every module that it finds, also one that takes hold of CUDA.
  const std::string script = std::format(R"(export PATH="$0:$PATH" UCX_MODULES="${{UCX_MODULES:-cma}}" )"
                                         R"(MPIR_CVAR_SUPPRESS_ABORT_MESSAGE=1; exec {} -n "$@")",
                                         launcher.empty() ? localLauncher : launcher);
  execl("/bin/sh", "sh", "-c", script.c_str(), remote::programBeside(remote::launcherFolder).c_str(),
        count.c_str(), remote::programBeside(remote::shardProgram).c_str(), option.c_str(), count.c_str(),
        nullptr);
  throw Error("cannot run /bin/sh: " + std::generic_category().message(errno));
}

}  // namespace warplens::engine
