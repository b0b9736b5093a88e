#include "app/remote/ssh/remote_shell.hpp"

#include <fcntl.h>

#include <csignal>
#include <format>
#include <ranges>

#include "app/remote/link/greeting.hpp"
#include "base/words.hpp"

namespace warplens::remote {
namespace {

bool hasTerminal() {
  return Descriptor(open("/dev/tty", O_RDONLY | O_CLOEXEC)).get() >= 0;
}

std::vector<std::string> commandFor(const std::string& host, bool mayAsk) {
  if (host.empty()) return {"sh"};
  std::vector<std::string> command{"ssh"};
  if (const char* own = secure_getenv("WARPLENS_SSH"); own != nullptr && *own != '\0')
    command = {"sh", "-c", std::string(own) + R"( "$@")", "ssh"};
  // None of these weakens a check. They leave out what a configuration sets up for a terminal, and its ports.
  command.insert(command.end(), {"-T", "-x", "-oClearAllForwardings=yes", "-oRemoteCommand=none",
                                 "-oServerAliveInterval=2", "-oServerAliveCountMax=3"});
  // This limit would also run while the user types the password of a jump host.
  if (!mayAsk) command.emplace_back("-oConnectTimeout=8");
  command.insert(command.end(), {"--", host, "exec sh"});
  return command;
}

std::string lastOf(const std::vector<std::string>& lines) {
  constexpr std::size_t mostLines = 3;
  std::string text =
      joinWith(" ", lines | std::views::drop(lines.size() - std::min(lines.size(), mostLines)));
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace

RemoteShell::RemoteShell(const model::Remote& remote, const ChildProcess::Options& options,
                         const std::stop_token& stop)
    : remote_(remote),
      stop_(stop),
      process_(commandFor(remote.host, options.hasOwnSession || hasTerminal()), options),
      stream_(process_.output(), process_.input(), stop) {
  fcntl(process_.input(), F_SETFL, O_NONBLOCK);
}

// The braces make the shell read all of a script before it runs any.
void RemoteShell::run(const std::string& script) {
  send(std::format("{{ say() {{ printf '\\n{}%s\\n' \"$*\"; }}\n{}\n}}\n", marker, script));
}

void RemoteShell::send(std::string_view bytes) {
  if (stop_.stop_requested() || !stream_.write(bytes)) fail();
}

std::string RemoteShell::hear() {
  constexpr std::size_t longest = 4096;
  while (const std::optional<std::string> line = stream_.readLine(longest)) {
    if (!line->starts_with(marker)) continue;
    isLoggedIn_ = true;
    return withoutControls(line->substr(std::string_view(marker).size()));
  }
  fail();
}

void RemoteShell::fail() {
  if (!stop_.stop_requested() && !process_.endsWithin(std::chrono::seconds(2))) process_.signal(SIGKILL);
  if (stop_.stop_requested()) throw Cancelled{};
  const int status = process_.wait().status;
  const std::vector<std::string> said = process_.lastWords();
  if (!isLoggedIn_) throw Error(explainLoginFailure(remote_.name(), status, said));
  if (status == sshFailed && !remote_.host.empty())
    throw Broken(std::format("the link to {} was lost; check the network, and connect again", remote_.host));
  throw Error(said.empty() ? std::format("it exited with status {}", status) : lastOf(said));
}

std::string explainLoginFailure(const std::string& host, int status, const std::vector<std::string>& said) {
  struct Cause {
    std::vector<const char*> signs;
    std::string advice;
  };
  const std::vector<Cause> causes{
      {{"IDENTIFICATION HAS CHANGED"},
       "its host key has changed, so it may be another machine. Ask its administrator whether that is "
       "expected; only then remove the old key with ssh-keygen -R"},
      {{"Host key verification failed"},
       std::format("its host key is not known. Run \"ssh {}\" in a terminal once, and check the key", host)},
      {{"Could not resolve hostname"},
       "there is no such host. Check the spelling, and whether you need a VPN"},
      {{"Permission denied", "Too many authentication failures"},
       "it refused the login. Check the user name, and your key or password"},
      {{"Connection refused"}, "it takes no ssh connections. Check its name and its port"},
      {{"timed out", "not responding", "No route to host", "unreachable"},
       "it does not answer. Check the network, and whether you need a VPN or a jump host"}};
  for (const auto& [signs, advice] : causes) {
    for (const std::string& line : said | std::views::reverse) {
      if (std::ranges::any_of(signs, [&](const char* sign) { return line.find(sign) != std::string::npos; }))
        return std::format("cannot connect to {}: {} (ssh said: {})", host, advice, lastOf({line}));
    }
  }
  return std::format("cannot connect to {0}: {1}. Check that \"ssh {0}\" gives you a shell in a terminal",
                     host, said.empty() ? std::format("ssh exited with status {}", status) : lastOf(said));
}

}  // namespace warplens::remote
