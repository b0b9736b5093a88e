#pragma once

#include <exception>
#include <functional>

#include "app/remote/link/transport.hpp"

namespace warplens::engine {

/// Serves the window at the other end until it closes its end or has gone. `ending` is called before it waits
/// for the work to stop, with the reason if that is a damaged message or a lost GPU, and must then not
/// return.
void serve(remote::Transport& window, const std::function<void(const std::exception_ptr& error)>& ending);

}  // namespace warplens::engine
