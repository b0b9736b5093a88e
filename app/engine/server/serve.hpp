#pragma once

#include <exception>
#include <functional>

#include "app/remote/link/transport.hpp"
#include "compute/shards/shards.hpp"

namespace warplens::engine {

/// It is told why an engine ends, before that waits for its work to stop.
struct Ending {
  /// The other end has closed, or has broken off for that reason.
  std::function<void(const remote::Broken* reason)> left;
  /// It gets a damaged message's error or a lost GPU's, and must not return.
  std::function<void(const std::exception_ptr& error)> failed;

  /// Runs `receive`, which returns when the other end has closed, and then calls one of the two.
  void follow(const std::function<void()>& receive) const;
};

/// Serves the window at the other end until it has gone. Every rank must receive the same messages.
void serve(remote::Transport& window, const Ending& ending, const Shards& shards = {});

}  // namespace warplens::engine
