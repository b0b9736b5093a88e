#include "app/remote/link/connection.hpp"

#include <csignal>
#include <format>
#include <ranges>

#include "app/io/basics/fatal_signals.hpp"
#include "app/model/wire/messages.hpp"

namespace warplens::remote {
namespace {

class LocalConnection : public Connection {
 public:
  int open() override { return child_.pid(); }
  Transport& transport() override { return transport_; }
  void close() override { child_.closeInput(); }
  [[nodiscard]] std::chrono::milliseconds timeToClose() const override { return std::chrono::seconds(2); }
  void abort() override { child_.signal(SIGKILL); }

  EngineEnd receiveAll(const std::function<void(std::string_view)>& take) override {
    std::string damage;
    try {
      while (const std::optional<std::string_view> message = transport_.receive()) take(*message);
    } catch (const std::exception& error) {
      damage = error.what();
      abort();
    }
    const ChildProcess::End end = child_.wait();
    return {.status = end.status, .reason = reasonOfEnd(child_, end, damage)};
  }

 private:
  ChildProcess child_{{engineProgram()}, {.heard = forwardError}};
  LocalTransport transport_{child_.output(), child_.input()};
};

}  // namespace

std::filesystem::path programBeside(const std::string& name) {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

std::string engineProgram() {
  const char* named = secure_getenv("WARPLENS_ENGINE");
  return named != nullptr ? named : programBeside("warplens-engine").native();
}

std::unique_ptr<Connection> startLocalEngine() {
  return std::make_unique<LocalConnection>();
}

std::string reasonOfEnd(const ChildProcess& child, ChildProcess::End end, const std::string& damage) {
  const std::string_view prefix = model::lastWordsPrefix;
  for (const std::vector<std::string> lines = child.lastWords();
       const std::string& line : lines | std::views::reverse) {
    if (const std::size_t start = line.rfind(prefix); start != std::string::npos)
      return line.substr(start + prefix.size());
  }
  if (!damage.empty()) return damage;
  if (end.signal == 0) return std::format("it exited with status {}", end.status);
  return end.signal == SIGKILL ? "it was killed, perhaps for lack of memory"
                               : std::format("it was ended by signal {}", end.signal);
}

void forwardError(const std::string& line) {
  io::writeToStandardError((line + '\n').c_str());
}

}  // namespace warplens::remote
