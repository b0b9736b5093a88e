#include "app/remote/ssh/ssh_connection.hpp"

#include <sys/utsname.h>

#include <atomic>
#include <charconv>
#include <csignal>
#include <format>

#include "app/model/project/command.hpp"
#include "app/model/wire/messages.hpp"
#include "app/remote/link/greeting.hpp"
#include "app/remote/link/link.hpp"
#include "app/remote/ssh/askpass.hpp"
#include "app/remote/ssh/copy_engine.hpp"
#include "base/format.hpp"

namespace warplens::remote {
namespace {

constexpr const char* findScript = R"sh(
folder=${XDG_DATA_HOME:-$HOME/.local/share}/warplens/engines/$build
fits() { [ "$("$1" --build </dev/null)" = "$build" ]; }
for engine in "$own" "$(command -v warplens-engine)" "$folder/warplens-engine" ''; do
  [ -x "$engine" ] && fits "$engine" 2>/dev/null && break
done
if [ -n "$engine" ]; then say found; else say missing "$(uname -sm)" "$folder"; fi)sh";

/// The shell stays, since ssh does not pass on which signal has ended a program.
constexpr const char* startScript = R"sh(
"$engine" "$option"
exit)sh";

/// A job that still waits in the queue reads no input, so it would not notice that the link has gone.
constexpr const char* launchScript = R"sh(
exec 3<&0
eval "exec $launcher \"\$engine\" \"\$option\"" <&3 3<&- &
job=$!
{
  while kill -0 $job && kill -0 $PPID; do sleep 1; done
  kill -0 $job && sleep 2 && kill $job
} >/dev/null 2>&1 3<&- &
wait $job
exit)sh";

/// Only the engine knows where its own launcher is, so it starts its shards itself.
std::string launcherOf(const model::Remote& remote) {
  if (remote.shards == 1) return remote.launcher;
  return std::format(R"("$engine" {} {} {})", shardsOption, remote.shards, model::shellWord(remote.launcher));
}

std::string thisPlatform() {
  utsname names{};
  uname(&names);
  return std::format("{} {}", static_cast<const char*>(names.sysname),
                     static_cast<const char*>(names.machine));
}

class SshConnection : public Connection {
 public:
  SshConnection(const model::Remote& remote, const char* option, Login login)
      : option_(option), login_(std::move(login)) {
    ChildProcess::Options options{.hasOwnSession = !login_.isOnTerminal,
                                  .heard = std::bind_front(&SshConnection::hear, this)};
    if (!login_.isOnTerminal && !remote.host.empty()) {
      askpass_ = std::make_unique<Askpass>(login_.ask, [this] { abort(); });
      options.environment = askpass_->environment();
    }
    try {
      shell_ = std::make_unique<RemoteShell>(remote, options, stop_.get_token());
    } catch (const Error& error) {
      throw Error(std::format("cannot run {}. Install the OpenSSH client", error.what()));
    }
    isSpawned_ = true;
  }
  SshConnection(const SshConnection&) = delete;
  SshConnection& operator=(const SshConnection&) = delete;
  ~SshConnection() override { askpass_.reset(); }

  int open() override {
    const model::Remote& remote = shell_->remote();
    login_.report("Connecting to " + remote.name(), 0);
    shell_->run(std::format("build={} own={}{}", buildName(),
                            model::shellWord(remote.host.empty() ? engineProgram() : ""), findScript));
    const std::string found = shell_->hear();
    askpass_.reset();
    if (found != "found") offerToCopy(found);
    const int pid = start();
    link_ = std::make_unique<Link>(shell_->process().output(), shell_->process().input(), stop_.get_token());
    return pid;
  }

  Transport& transport() override { return *link_; }

  // The engine tidies up when its input ends, so there is nothing to wait for here.
  void close() override { abort(); }
  [[nodiscard]] std::chrono::milliseconds timeToClose() const override { return {}; }

  void abort() override {
    stop_.request_stop();
    if (isSpawned_) shell_->process().signal(SIGTERM);
  }

  EngineEnd receiveAll(const std::function<void(std::string_view)>& take) override {
    std::string breakage;
    std::string damage;
    try {
      while (const std::optional<std::string_view> message = transport().receive()) take(*message);
    } catch (const Broken& error) {
      breakage = error.what();
    } catch (const std::exception& error) {
      damage = error.what();
    }
    ChildProcess& process = shell_->process();
    const bool endsByItself =
        process.endsWithin(std::chrono::milliseconds(stop_.stop_requested() ? 200 : 1000));
    if (!endsByItself) process.signal(SIGKILL);
    return describeEnd(process.wait(), breakage, damage);
  }

 private:
  void hear(const std::string& line) {
    forwardError(line);
    if (isQueued_ && !login_.isOnTerminal) login_.report(std::format("{}: {}", waitingForLauncher, line), 0);
  }

  void offerToCopy(const std::string& found) {
    const std::string host = shell_->remote().name();
    const std::string fitting = std::format("missing {} ", thisPlatform());
    if (!found.starts_with(fitting)) {
      throw Error(
          std::format("{} has no warplens-engine of build {}, and this computer's would not run there, "
                      "since it is for {}. Build WarpLens there, and put it on the PATH",
                      host, buildName(), thisPlatform()));
    }
    const EngineFiles files = EngineFiles::find();
    const Question question{
        Question::Kind::copyEngine,
        std::format("{} has no warplens-engine of this build ({}). A copy takes {} in {}", host, buildName(),
                    formatBytes(files.bytes), found.substr(fitting.size()))};
    if (!login_.ask(question, [this] { return stop_.stop_requested(); })) throw Cancelled{};
    copyEngine(*shell_, files, login_.report);
    shell_->run(R"(engine=$folder/warplens-engine)");
  }

  int start() {
    const model::Remote& remote = shell_->remote();
    const bool isLaunched = !remote.launcher.empty();
    const std::string launcher = launcherOf(remote);
    login_.report(isLaunched ? waitingForLauncher : "Starting the engine on " + remote.name(), 0);
    isQueued_ = isLaunched;
    try {
      shell_->run(std::format("option={} launcher={}{}", option_, model::shellWord(launcher),
                              launcher.empty() ? startScript : launchScript));
      const std::string said = shell_->hear();
      isQueued_ = false;
      int pid = 0;
      if (said.starts_with(startedWord))
        std::from_chars(said.data() + std::string_view(startedWord).size(), said.data() + said.size(), pid);
      if (pid <= 0) throw Error("it gave an odd greeting");
      return pid;
    } catch (const Broken&) {
      throw;
    } catch (const Error& error) {
      throw Error(std::format("the engine did not start on {}: {}{}", remote.name(), error.what(),
                              isLaunched ? ". Check that the launcher works in a terminal there" : ""));
    }
  }

  EngineEnd describeEnd(ChildProcess::End end, const std::string& breakage, const std::string& damage) {
    constexpr int signalled = 128;
    // The launcher prints its own account of a rank's end amid the messages, which so seem damaged.
    const bool isOfSsh = end.status == sshFailed && damage.empty() && !shell_->remote().host.empty();
    if (shell_->remote().shards > 1 && end.status > 0 && !isOfSsh && end.status != model::linkLostStatus) {
      return {.status = end.status,
              .reason = reasonOfEnd(shell_->process(), end,
                                    "one of its shards was killed, perhaps for lack of memory")};
    }
    if (damage.empty() &&
        (end.signal != 0 || end.status == sshFailed || end.status == model::linkLostStatus)) {
      const bool wasSilent = end.signal != 0 && !breakage.empty();
      return {.kind = EngineEnd::Kind::linkLost,
              .reason = std::format("the link to {} was lost{}", shell_->remote().name(),
                                    wasSilent ? ": " + breakage : "")};
    }
    if (end.status > signalled) end = {.signal = end.status - signalled};
    return {.status = end.status,
            .reason = reasonOfEnd(shell_->process(), end, damage.empty() ? breakage : damage)};
  }

  const char* option_;
  Login login_;
  std::stop_source stop_;
  std::atomic<bool> isQueued_ = false;
  std::atomic<bool> isSpawned_ = false;
  std::unique_ptr<Askpass> askpass_;
  std::unique_ptr<RemoteShell> shell_;
  std::unique_ptr<Link> link_;
};

}  // namespace

std::unique_ptr<Connection> connectTo(const model::Remote& remote, const char* option, Login login) {
  requirePlain(remote);
  return std::make_unique<SshConnection>(remote, option, std::move(login));
}

std::string adviceWithoutGpu(const model::Remote& remote, const std::string& problem) {
  return std::format(
      "no GPU can be used on {} ({}), so its CPU computes. On a cluster, ask for a GPU with a launcher such "
      "as "
      "\"srun --gpus 1\"; otherwise ask the administrator for the NVIDIA driver",
      remote.name(), problem);
}

}  // namespace warplens::remote
