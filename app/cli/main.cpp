#include <csignal>
#include <iostream>
#include <thread>

#include "app/analyses/registry.hpp"
#include "app/cli/commands.hpp"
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

std::string describe(const ParameterError& error) {
  const std::string message = withOption(error.what(), error.parameter());
  return error.place() ? message + '\n' + pointAt(*error.place()) : message;
}

ExitStatus run(const Request& request, const std::stop_token& stop, const std::shared_ptr<ProgressBar>& bar) {
  engine::configureGpu(request.backend);
  Runner runner(request.backend, stop, bar);
  switch (request.command) {
    case Request::Command::replay: return replay(request, runner);
    case Request::Command::listDevices: return listDevices(request);
    case Request::Command::analyse: break;
  }
  return analyse(request, runner);
}

ExitStatus fail(ProgressBar& bar, std::string_view message, ExitStatus status) {
  bar.clear();
  std::cerr << "warplens-cli: " << message << '\n';
  return status;
}

ExitStatus runNamingBadOptions(int argc, const char* const* argv, const std::shared_ptr<ProgressBar>& bar) {
  try {
    const std::stop_token stop = stopOnInterrupt();
    model::installCatalogue(analyses::makeCatalogue());
    const auto parsed = parseArguments(argc, argv);
    if (const auto* status = std::get_if<ExitStatus>(&parsed)) return *status;
    const ExitStatus status = run(std::get<Request>(parsed), stop, bar);
    if (!std::cout.flush()) throw Error("cannot write to standard output");
    return status;
  } catch (const UsageError& error) {
    return fail(*bar, describe(error), ExitStatus::badUsage);
  } catch (const ParameterError& error) {
    return fail(*bar, describe(error), ExitStatus::failed);
  }
}

ExitStatus runReportingErrors(int argc, const char* const* argv) {
  io::handleFatalSignals([](const char* message) {
    for (const char* part : {"warplens-cli: ", message, "\n"}) io::writeToStandardError(part);
  });
  const auto bar = std::make_shared<ProgressBar>();
  try {
    return runNamingBadOptions(argc, argv, bar);
  } catch (const Cancelled&) {
    return fail(*bar, "interrupted", ExitStatus::interrupted);
  } catch (const std::exception& error) {
    return fail(*bar, error.what(), ExitStatus::failed);
  }
}

}  // namespace
}  // namespace warplens::cli

int main(int argc, char** argv) {
  return static_cast<int>(warplens::cli::runReportingErrors(argc, argv));
}
