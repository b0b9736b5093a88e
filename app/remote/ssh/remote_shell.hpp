#pragma once

#include "app/model/remote.hpp"
#include "app/remote/link/child_process.hpp"
#include "app/remote/link/stream.hpp"

namespace warplens::remote {

/// It is a POSIX shell on the server, which reads our scripts from its input. So the user's own login shell,
/// of whatever kind, never parses a word of ours, and one login serves to find, copy and start the engine.
class RemoteShell {
 public:
  /// With no host, the shell is on this computer. Throws Error if it cannot be started.
  RemoteShell(const model::Remote& remote, const ChildProcess::Options& options, const std::stop_token& stop);

  /// A script may use `say WORD...`. If more than scripts follow it, it must end in `exit` when it fails,
  /// or the shell would run what is left.
  void run(const std::string& script);
  /// These throw Cancelled, or Error with why the shell has gone and what the user can do.
  void send(std::string_view bytes);
  /// Gives the next thing that a script or the engine says.
  std::string hear();

  [[nodiscard]] ChildProcess& process() { return process_; }
  [[nodiscard]] const model::Remote& remote() const { return remote_; }

 private:
  [[noreturn]] void fail();

  model::Remote remote_;
  std::stop_token stop_;
  ChildProcess process_;
  Stream stream_;
  bool isLoggedIn_ = false;
};

/// ssh exits with this for a fault of its own.
inline constexpr int sshFailed = 255;

/// Turns what ssh said into a message that tells what to do.
std::string explainLoginFailure(const std::string& host, int status, const std::vector<std::string>& said);

}  // namespace warplens::remote
