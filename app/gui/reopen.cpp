#include "app/gui/reopen.hpp"

#include <spawn.h>
#include <unistd.h>

#include <QCoreApplication>
#include <array>
#include <csignal>

#include "app/io/fatal_signals.hpp"

namespace warplens::gui {
namespace {

/// A signal handler may not allocate, so this is made beforehand.
struct Launch {
  std::string program = QCoreApplication::applicationFilePath().toStdString();
  std::string option = std::string("--") + closedBecauseOption;
  posix_spawnattr_t attributes{};

  Launch() {
    // The new window must not inherit the handler's blocked signals.
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  }
};

Launch* nextWindow = nullptr;

void tellAndReopen(const char* message) {
  for (const char* part : {"warplens: ", message, "\n"}) io::writeToStandardError(part);
  if (nextWindow == nullptr) return;
  const std::array<char*, 4> arguments{nextWindow->program.data(), nextWindow->option.data(),
                                       const_cast<char*>(message), nullptr};
  posix_spawn(nullptr, arguments[0], nullptr, &nextWindow->attributes, arguments.data(), environ);
}

}  // namespace

void prepareForFatalSignals(bool reopens) {
  static Launch launch;
  nextWindow = reopens ? &launch : nullptr;
  io::handleFatalSignals(tellAndReopen);
}

}  // namespace warplens::gui
