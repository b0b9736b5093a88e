// With --remote, the server's engine carries out the whole command line, so its results are those of a local
// run.
#pragma once

#include "app/cli/arguments.hpp"
#include "app/cli/terminal.hpp"
#include "app/remote/link/transport.hpp"

namespace warplens::cli {

/// Throws Cancelled, or Error if the server cannot be reached or the link is lost.
ExitStatus runOnServer(const Request& request, std::span<const std::string> arguments,
                       const std::stop_token& stop, Console& console, std::ostream& output);

/// It is the engine's side of that. `ending` is called when the other end has closed or gone, with the reason
/// if that is a fault.
void serveCommand(remote::Transport& client,
                  const std::function<void(const std::exception_ptr& error)>& ending);

}  // namespace warplens::cli
