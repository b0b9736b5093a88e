// The window runs this program as a child, and talks to it over its standard input and output.
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <thread>

#include "app/analyses/registry.hpp"
#include "app/engine/server/serve.hpp"
#include "app/io/basics/fatal_signals.hpp"
#include "app/io/basics/replace_file.hpp"
#include "app/model/wire/codec.hpp"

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

void end(const std::exception_ptr& error) {
  if (error) exitBecauseOf(error);
  // Work that cannot be stopped, such as a read from a dead disk, must not keep the engine after its window.
  std::thread([] {
    std::this_thread::sleep_for(std::chrono::seconds(1));
    exitNow(0);
  }).detach();
}

int run(const std::vector<std::string_view>& arguments) {
  model::installCatalogue(analyses::makeCatalogue());
  if (arguments.size() == 2 && arguments.front() == "--write-catalogue") {
    io::writeText(arguments.back(), model::encode(model::catalogue()));
    return 0;
  }
  if (!arguments.empty() || isatty(STDIN_FILENO) != 0) {
    std::cerr << "warplens-engine computes for the window of WarpLens, which starts it. Run warplens or "
                 "warplens-cli instead.\n";
    return 2;
  }

  std::signal(SIGPIPE, SIG_IGN);
  io::handleFatalSignals(sayLastWords);
  // Some readers' libraries print to standard output, which would spoil the messages.
  const int output = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  serve(STDIN_FILENO, output, end);
  return 0;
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
