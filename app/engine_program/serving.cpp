#include "app/engine_program/serving.hpp"

#include <unistd.h>

#include <csignal>
#include <format>
#include <thread>

#include "app/cli/remote_command.hpp"
#include "app/io/basics/fatal_signals.hpp"
#include "app/io/basics/replace_file.hpp"
#include "app/model/wire/messages.hpp"
#include "app/remote/link/greeting.hpp"

namespace warplens::engine {
namespace {

[[noreturn]] void exitBecauseOf(const std::exception_ptr& error) {
  sayLastWords(model::Failure::from(error).message.c_str());
  try {
    std::rethrow_exception(error);
  } catch (const TooLargeForDevice&) {
    exitNow(model::tooLargeForGpuStatus);
  } catch (const DeviceLost&) {
    exitNow(model::gpuLostStatus);
  } catch (const std::exception&) {
    exitNow(1);
  }
}

std::atomic<int> statusOnLeaving = 0;
std::atomic<void (*)(int)> abortJob = nullptr;

Ending endingWith(int statusIfBroken) {
  const auto left = [statusIfBroken](const remote::Broken* reason) {
    if (reason != nullptr) {
      sayLastWords(reason->what());
      statusOnLeaving = statusIfBroken;
    }
    // Work that cannot be stopped, such as a read from a dead disk, must not keep the engine after its
    // window.
    std::thread([] {
      std::this_thread::sleep_for(std::chrono::seconds(1));
      exitNow(statusOnLeaving);
    }).detach();
  };
  return {left, exitBecauseOf};
}

}  // namespace

void sayLastWords(const char* message) {
  for (const char* part : {model::lastWordsPrefix, message, "\n"}) io::writeToStandardError(part);
}

void exitNow(int status) {
  io::removePartFiles();
  if (const auto abort = abortJob.load(); abort != nullptr && status != 0) abort(status);
  std::_Exit(status);
}

void abortThrough(void (*abort)(int)) {
  abortJob = abort;
}

int takeStandardOutput() {
  std::signal(SIGPIPE, SIG_IGN);
  io::handleFatalSignals(sayLastWords);
  // Some readers' libraries print to standard output, which would spoil the messages.
  const int output = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return output;
}

bool greet(int output) {
  return remote::Stream(STDIN_FILENO, output)
      .write(std::format("\n{}{}{}\n", remote::marker, remote::startedWord, getpid()));
}

int serveUntilEnd(std::string_view option, remote::Transport& client, const Shards& shards) {
  const Ending ending = endingWith(option.empty() ? 1 : model::linkLostStatus);
  option == remote::forCommandOption ? cli::serveCommand(client, ending, shards)
                                     : serve(client, ending, shards);
  return statusOnLeaving;
}

}  // namespace warplens::engine
