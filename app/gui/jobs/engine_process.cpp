#include "app/gui/jobs/engine_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <format>

#include "app/model/wire/codec.hpp"
#include "app/model/wire/frames.hpp"

namespace warplens::gui {

class EngineProcess::Pipe {
 public:
  Pipe() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0)
      throw Error("cannot make a pipe: " + std::generic_category().message(errno));
    // With the usual 64 kB, a picture would take dozens of switches between the processes.
    fcntl(writing(), F_SETPIPE_SZ, 1 << 20);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    closeReading();
    closeWriting();
  }

  [[nodiscard]] int reading() const { return ends_[0]; }
  [[nodiscard]] int writing() const { return ends_[1]; }
  void closeReading() { close(std::exchange(ends_[0], -1)); }
  void closeWriting() { close(std::exchange(ends_[1], -1)); }

 private:
  std::array<int, 2> ends_{-1, -1};
};

namespace {

/// Passes on what the engine writes to standard error, and gives the reason that it gave for ending, if any.
std::string forwardErrors(int descriptor) {
  constexpr std::size_t mostKept = 16'384;
  std::string latest;
  std::array<char, 4096> block{};
  for (ssize_t count = 0;
       (count = read(descriptor, block.data(), block.size())) > 0 || (count < 0 && errno == EINTR);) {
    if (count < 0) continue;
    std::ignore = write(STDERR_FILENO, block.data(), count);
    latest.append(block.data(), count);
    if (latest.size() > mostKept) latest.erase(0, latest.size() - mostKept);
  }
  const std::string_view prefix = model::lastWordsPrefix;
  const std::size_t start = latest.rfind(prefix);
  if (start == std::string::npos) return {};
  latest.erase(0, start + prefix.size());
  return latest.substr(0, latest.find('\n'));
}

std::string describeEnd(const siginfo_t& end) {
  if (end.si_code == CLD_EXITED) return std::format("it exited with status {}", end.si_status);
  return end.si_status == SIGKILL ? "it was killed, perhaps for lack of memory"
                                  : std::format("it was ended by signal {}", end.si_status);
}

}  // namespace

EngineProcess::EngineProcess(const std::string& program, std::function<void(model::Event)> received,
                             std::function<void(End)> ended)
    : input_(std::make_unique<Pipe>()), output_(std::make_unique<Pipe>()), errors_(std::make_unique<Pipe>()) {
  std::signal(SIGPIPE, SIG_IGN);  // A write to an engine that has died must not end the window.
  spawn(program);
  input_->closeReading();
  output_->closeWriting();
  errors_->closeWriting();
  writer_ = std::make_unique<Worker>();
  reader_ = std::async(std::launch::async, [this, received = std::move(received), ended = std::move(ended)] {
    ended(readToEnd(received));
  });
}

EngineProcess::~EngineProcess() {
  writer_->post([this] { input_->closeWriting(); });
  if (reader_.wait_for(std::chrono::seconds(2)) == std::future_status::timeout) kill(pid_, SIGKILL);
  reader_.wait();
  writer_.reset();
  waitpid(pid_, nullptr, 0);
}

void EngineProcess::spawn(const std::string& program) {
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input_->reading(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output_->writing(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors_->writing(), STDERR_FILENO);
  std::string name = program;
  const std::array<char*, 2> arguments{name.data(), nullptr};
  const int cause = posix_spawn(&pid_, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (cause != 0) throw Error(std::format("{}: {}", program, std::generic_category().message(cause)));
}

void EngineProcess::send(const model::Command& command) {
  std::string bytes = model::encode(command);
  model::requireWithinLimit(bytes.size());
  // If the engine has gone, the reader tells of it.
  writer_->post(
      [this, bytes = std::move(bytes)] { std::ignore = model::writeFrame(input_->writing(), bytes); });
}

EngineProcess::End EngineProcess::readToEnd(const std::function<void(model::Event)>& received) {
  std::future<std::string> lastWords = std::async(std::launch::async, forwardErrors, errors_->reading());
  std::string damage;
  try {
    std::string buffer;
    while (const std::optional<std::string_view> frame = model::readFrame(output_->reading(), buffer))
      received(model::decodeEvent(*frame));
  } catch (const std::exception& error) {
    damage = error.what();
    kill(pid_, SIGKILL);
  }
  // It is left to be reaped later, so that its id cannot go to another process meanwhile.
  siginfo_t end{};
  while (waitid(P_PID, pid_, &end, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
  }
  std::string reason = lastWords.get();
  if (reason.empty()) reason = damage.empty() ? describeEnd(end) : damage;
  return {end.si_code == CLD_EXITED ? end.si_status : -1, reason};
}

}  // namespace warplens::gui
