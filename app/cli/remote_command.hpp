// With --remote, the server's engine carries out the whole command line, so its results are those of a local
// run.
#pragma once

#include "app/cli/arguments.hpp"
#include "app/cli/terminal.hpp"
#include "app/engine/server/serve.hpp"

namespace warplens::cli {

/// Throws Cancelled, or Error if the server cannot be reached or the link is lost.
ExitStatus runOnServer(const Request& request, std::span<const std::string> arguments,
                       const std::stop_token& stop, Console& console, std::ostream& output);

/// It is the engine's side of that.
void serveCommand(remote::Transport& client, const engine::Ending& ending, const Shards& shards = {});

}  // namespace warplens::cli
