#include "app/remote/link/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <format>

#include "base/error.hpp"
#include "base/words.hpp"

namespace warplens::remote {
namespace {

struct Pipe {
  Descriptor reading;
  Descriptor writing;
};

Pipe makePipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw Error("cannot make a pipe: " + std::generic_category().message(errno));
  // With the usual 64 kB, a picture would take dozens of switches between the processes.
  fcntl(ends[1], F_SETPIPE_SZ, 1 << 20);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

std::vector<std::string> environmentWith(const std::vector<std::string>& changes) {
  std::vector<std::string> all = changes;
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const auto replacesIt = [name = text.substr(0, text.find('=') + 1)](const std::string& change) {
      return change.starts_with(name);
    };
    if (std::ranges::none_of(changes, replacesIt)) all.emplace_back(text);
  }
  return all;
}

pid_t spawn(std::vector<std::string> command, const ChildProcess::Options& options,
            const std::array<int, 3>& standardStreams) {
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  for (int number = 0; const int descriptor : standardStreams)
    posix_spawn_file_actions_adddup2(&actions, descriptor, number++);
  // The signals that this process blocks are none of the child's business.
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | (options.hasOwnSession ? POSIX_SPAWN_SETSID : 0));

  std::vector<std::string> environment = environmentWith(options.environment);
  pid_t pid = 0;
  const int cause = posix_spawnp(&pid, command.front().c_str(), &actions, &attributes,
                                 pointersTo(command).data(), pointersTo(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (cause != 0) throw Error(std::format("{}: {}", command.front(), std::generic_category().message(cause)));
  return pid;
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

ChildProcess::ChildProcess(const std::vector<std::string>& command, Options options) {
  std::signal(SIGPIPE, SIG_IGN);  // A write to a child that has died must not end this process.
  Pipe input = makePipe();
  Pipe output = makePipe();
  Pipe errors = makePipe();
  pid_ = spawn(command, options, {input.reading.get(), output.writing.get(), errors.writing.get()});
  input_ = std::move(input.writing);
  output_ = std::move(output.reading);
  errors_ = std::move(errors.reading);
  heard_ = std::move(options.heard);
  listener_ = std::jthread(std::bind_front(&ChildProcess::listen, this));
}

// SIGTERM lets ssh restore a terminal on which it was asking for a password.
ChildProcess::~ChildProcess() {
  signal(SIGTERM);
  if (!endsWithin(std::chrono::milliseconds(200))) signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void ChildProcess::signal(int number) const {
  kill(pid_, number);
}

bool ChildProcess::endsWithin(std::chrono::milliseconds time) const {
  for (const auto deadline = std::chrono::steady_clock::now() + time;;) {
    siginfo_t end{};
    if (waitid(P_PID, pid_, &end, WEXITED | WNOWAIT | WNOHANG) != 0 || end.si_pid != 0) return true;
    if (std::chrono::steady_clock::now() >= deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

// The child is reaped only later, so that its id cannot go to another process meanwhile.
ChildProcess::End ChildProcess::wait() {
  siginfo_t end{};
  while (waitid(P_PID, pid_, &end, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
  }
  listener_ = {};
  return end.si_code == CLD_EXITED ? End{end.si_status} : End{.signal = end.si_status};
}

std::vector<std::string> ChildProcess::lastWords() const {
  const std::scoped_lock lock(mutex_);
  return lastWords_;
}

// The pipe may outlive the child, in a jump host's ssh or a shared connection, so its end is not waited for.
void ChildProcess::listen(const std::stop_token& stop) {
  constexpr std::size_t longestLine = 4096;
  std::string line;
  std::vector<char> block(1 << 20);
  for (bool isLastTurn = false; !isLastTurn;) {
    isLastTurn = stop.stop_requested();
    pollfd watched{errors_.get(), POLLIN, 0};
    if (poll(&watched, 1, isLastTurn ? 0 : 100) <= 0) continue;
    const ssize_t count = read(errors_.get(), block.data(), block.size());
    if (count <= 0) break;
    for (const char letter : std::string_view(block.data(), count)) {
      if (letter == '\n') hear(std::exchange(line, {}));
      if (letter != '\n' && letter != '\r' && line.size() < longestLine) line += letter;
    }
  }
  hear(line);
}

void ChildProcess::hear(const std::string& line) {
  constexpr std::size_t mostLines = 40;
  if (line.empty()) return;
  const std::string plain = withoutControls(line);
  if (heard_) heard_(plain);
  const std::scoped_lock lock(mutex_);
  if (lastWords_.size() == mostLines) lastWords_.erase(lastWords_.begin());
  lastWords_.push_back(plain);
}

std::string outputOf(const std::vector<std::string>& command) {
  ChildProcess child(command, {});
  std::string output;
  std::vector<char> block(1 << 20);
  for (ssize_t count = 0; (count = read(child.output(), block.data(), block.size())) != 0;) {
    if (count > 0) output.append(block.data(), count);
  }
  if (child.wait().status != 0)
    throw Error(std::format("{} failed: {}", command.front(), joinWith(" ", child.lastWords())));
  return output;
}

std::string withoutControls(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte < ' ' && byte != '\t' && byte != '\n'; }, ' ');
  return text;
}

}  // namespace warplens::remote
