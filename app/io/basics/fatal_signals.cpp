#include "app/io/basics/fatal_signals.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <csignal>
#include <cstdint>
#include <string_view>
#include <tuple>

#include "app/io/basics/replace_file.hpp"

namespace warplens::io {
namespace {

std::atomic<LastMessageSink> lastMessageSink = nullptr;

/// A handler may not allocate.
class FixedText {
 public:
  void append(std::string_view text) { size_ += text.copy(&letters_[size_], letters_.size() - 1 - size_); }
  [[nodiscard]] std::string_view view() const { return {letters_.data(), size_}; }
  [[nodiscard]] const char* terminated() const { return letters_.data(); }

 private:
  std::array<char, 4400> letters_{};
  std::size_t size_ = 0;
};

/// Reads a line of /proc/self/maps, such as "7f00-7f80 r--s 00000000 08:01 42 /data/scan.raw".
std::string_view fileIfItHolds(std::string_view line, std::uintptr_t address) {
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;
  const char* const dash = std::from_chars(line.begin(), line.end(), begin, 16).ptr;
  if (dash != line.end()) std::from_chars(dash + 1, line.end(), end, 16);
  return address >= begin && address < end ? line.substr(std::min(line.find('/'), line.size())) : "";
}

FixedText fileMappedAt(const void* address) {
  FixedText file;
  FixedText line;
  const int maps = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
  for (char letter = 0; file.view().empty() && read(maps, &letter, 1) == 1;) {
    if (letter != '\n') {
      line.append({&letter, 1});
      continue;
    }
    file.append(fileIfItHolds(line.view(), reinterpret_cast<std::uintptr_t>(address)));
    line = {};
  }
  close(maps);
  return file;
}

void endProgram(int number, siginfo_t* about, void* /*context*/) {
  // All threads of a pass meet the same fault, and only the first is to tell of it.
  static std::atomic_flag isEnding;
  while (isEnding.test_and_set()) pause();
  removePartFiles();
  if (number == SIGBUS && about->si_code == BUS_ADRERR) {
    FixedText message = fileMappedAt(about->si_addr);
    message.append(message.view().empty() ? "a file" : "");
    message.append(" was cut short, or its disk went away, while it was open");
    lastMessageSink.load()(message.terminated());
    _exit(1);
  }
  signal(number, SIG_DFL);
  raise(number);
}

}  // namespace

void handleFatalSignals(LastMessageSink tell) {
  lastMessageSink = tell;
  signal(SIGXFSZ, SIG_IGN);  // A write past the limit on a file's size then fails as on a full disk.
  struct sigaction action{};
  action.sa_sigaction = endProgram;
  action.sa_flags = SA_SIGINFO;
  sigfillset(&action.sa_mask);
  for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGABRT, SIGBUS, SIGSEGV}) {
    struct sigaction before{};
    if (sigaction(number, nullptr, &before) == 0 && before.sa_handler == SIG_DFL)
      sigaction(number, &action, nullptr);
  }
}

void writeToStandardError(const char* text) {
  std::ignore = write(STDERR_FILENO, text, std::string_view(text).size());
}

}  // namespace warplens::io
