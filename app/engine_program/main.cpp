// The window runs this program as a child or through ssh, and talks to it over its standard input and output.
#include <unistd.h>

#include <csignal>
#include <format>
#include <iostream>
#include <thread>

#include "app/analyses/registry.hpp"
#include "app/cli/remote_command.hpp"
#include "app/engine/server/serve.hpp"
#include "app/io/basics/fatal_signals.hpp"
#include "app/io/basics/replace_file.hpp"
#include "app/model/wire/codec.hpp"
#include "app/remote/link/greeting.hpp"
#include "app/remote/link/link.hpp"

namespace warplens::engine {
namespace {

void sayLastWords(const char* message) {
  for (const char* part : {model::lastWordsPrefix, message, "\n"}) io::writeToStandardError(part);
}

[[noreturn]] void exitNow(int status) {
  io::removePartFiles();
  std::_Exit(status);
}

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

void serveOverLink(std::string_view option, int output) {
  const std::string greeting = std::format("\n{}{}{}\n", remote::marker, remote::startedWord, getpid());
  if (!remote::Stream(STDIN_FILENO, output).write(greeting)) return;
  remote::Link link(STDIN_FILENO, output);
  const Ending ending = endingWith(model::linkLostStatus);
  option == remote::forWindowOption ? serve(link, ending) : cli::serveCommand(link, ending);
}

int run(const std::vector<std::string_view>& arguments) {
  const std::string_view option = arguments.size() == 1 ? arguments.front() : "";
  if (option == remote::buildOption) {
    std::cout << remote::buildName() << '\n';
    return 0;
  }
  model::installCatalogue(analyses::makeCatalogue());
  if (arguments.size() == 2 && arguments.front() == "--write-catalogue") {
    io::writeText(arguments.back(), model::encode(model::catalogue()));
    return 0;
  }
  const bool isLinked = option == remote::forWindowOption || option == remote::forCommandOption;
  if ((!arguments.empty() && !isLinked) || isatty(STDIN_FILENO) != 0) {
    std::cerr << "warplens-engine computes for the window of WarpLens, which starts it. Run warplens or "
                 "warplens-cli instead.\n";
    return 2;
  }

  std::signal(SIGPIPE, SIG_IGN);
  io::handleFatalSignals(sayLastWords);
  // Some readers' libraries print to standard output, which would spoil the messages.
  const int output = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  if (isLinked) {
    serveOverLink(option, output);
  } else {
    remote::LocalTransport window(STDIN_FILENO, output);
    serve(window, endingWith(1));
  }
  return statusOnLeaving;
}

}  // namespace
}  // namespace warplens::engine

int main(int argc, char** argv) {
  try {
    return warplens::engine::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    warplens::engine::sayLastWords(error.what());
    return 1;
  }
}
