// The window runs this program as a child or through ssh, and talks to it over its standard input and output.
#include <unistd.h>

#include <iostream>

#include "app/analyses/registry.hpp"
#include "app/engine_program/launch_shards.hpp"
#include "app/engine_program/serving.hpp"
#include "app/io/basics/replace_file.hpp"
#include "app/model/wire/codec.hpp"
#include "app/model/wire/messages.hpp"
#include "app/remote/link/greeting.hpp"
#include "app/remote/link/link.hpp"

namespace warplens::engine {
namespace {

int run(const std::vector<std::string_view>& arguments) {
  const std::string_view option = arguments.size() == 1 ? arguments.front() : "";
  if (option == remote::buildOption) {
    std::cout << remote::buildName() << '\n';
    return 0;
  }
  if (arguments.size() == 5 && arguments.front() == remote::shardsOption) {
    return runShards(std::stoi(std::string(arguments[1])), std::string(arguments[2]),
                     std::string(arguments.back()));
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

  const int output = takeStandardOutput();
  if (!isLinked) {
    remote::LocalTransport window(STDIN_FILENO, output);
    return serveUntilEnd(option, window);
  }
  if (!greet(output)) return 0;
  remote::Link link(STDIN_FILENO, output);
  return serveUntilEnd(option, link);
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
