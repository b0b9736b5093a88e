#include <csignal>
#include <iostream>
#include <thread>

#include "app/analyses/registry.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/remote_command.hpp"
#include "app/io/basics/fatal_signals.hpp"
#include "app/io/basics/replace_file.hpp"

namespace warplens::cli {
namespace {

/// Ctrl+C or a closed terminal asks the work to stop, so that no half-written file is left; a second one
/// exits at once. Call this before any other thread starts, since threads inherit the blocked signals.
std::stop_token stopOnInterrupt() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  // Under nohup this one is ignored, and waiting for it would undo that.
  if (struct sigaction hangUp{}; sigaction(SIGHUP, nullptr, &hangUp) == 0 && hangUp.sa_handler != SIG_IGN)
    sigaddset(&signals, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  const std::stop_source stop;
  std::thread([signals, stop] {
    int received = 0;
    sigwait(&signals, &received);
    stop.request_stop();
    sigwait(&signals, &received);
    io::removePartFiles();
    std::_Exit(static_cast<int>(ExitStatus::interrupted));
  }).detach();
  return stop.get_token();
}

ExitStatus run(std::span<const std::string> arguments, Console& console, std::ostream& output) {
  const std::stop_token stop = stopOnInterrupt();
  model::installCatalogue(analyses::makeCatalogue());
  const auto parsed = parseArguments(arguments);
  if (const auto* status = std::get_if<ExitStatus>(&parsed)) return *status;
  const auto& request = std::get<Request>(parsed);
  return request.remote.isUsed() ? runOnServer(request, arguments, stop, console, output)
                                 : runHere(request, stop, console, output);
}

ExitStatus runOnTerminal(const std::vector<std::string>& arguments) {
  io::handleFatalSignals([](const char* message) {
    for (const char* part : {"warplens-cli: ", message, "\n"}) io::writeToStandardError(part);
  });
  Terminal terminal;
  return tellingOfErrors(terminal, [&] {
    const ExitStatus status = run(arguments, terminal, std::cout);
    if (!std::cout.flush()) throw Error("cannot write to standard output");
    return status;
  });
}

}  // namespace
}  // namespace warplens::cli

int main(int argc, char** argv) {
  return static_cast<int>(warplens::cli::runOnTerminal({argv + 1, argv + argc}));
}
