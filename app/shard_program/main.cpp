// A launcher runs this program once for each shard, and joins the first to its own standard input and output.
#include <fcntl.h>
#include <unistd.h>

#include <iostream>

#include "app/analyses/registry.hpp"
#include "app/engine/runtime/machine_share.hpp"
#include "app/engine_program/serving.hpp"
#include "app/remote/link/link.hpp"
#include "app/shard_program/mpi_session.hpp"
#include "app/shard_program/shared_transport.hpp"

namespace warplens::engine {
namespace {

std::unique_ptr<remote::Transport> openLink(int output) {
  // mpiexec gives up if this pipe is ever full.
  fcntl(STDIN_FILENO, F_SETPIPE_SZ, 1 << 20);
  if (!greet(output)) exitNow(0);
  return std::make_unique<remote::Link>(STDIN_FILENO, output);
}

int runShard(std::string_view option, int count) {
  model::installCatalogue(analyses::makeCatalogue());
  const int output = takeStandardOutput();
  const MpiSession session;
  const Shards& shards = session.shards();
  try {
    if (shards.count() != count) {
      throw Error(std::format(
          "the launcher has joined {} of {} shards; it must be one for MPICH, such as srun --mpi=pmi2",
          shards.count(), count));
    }
    shareCores(shards);
    SharedTransport client(shards.isFirst() ? openLink(output) : nullptr, shards.duplicate());
    return serveUntilEnd(option, client, shards);
  } catch (const std::exception& error) {
    // An orderly end would wait for the other ranks.
    sayLastWords(error.what());
    exitNow(1);
  }
}

}  // namespace
}  // namespace warplens::engine

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr
        << "warplens-shard computes on a part of the data. Give warplens or warplens-cli --shards instead.\n";
    return 2;
  }
  return warplens::engine::runShard(argv[1], std::stoi(argv[2]));
}
