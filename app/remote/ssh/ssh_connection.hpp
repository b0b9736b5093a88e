#pragma once

#include "app/model/remote.hpp"
#include "app/remote/link/connection.hpp"
#include "app/remote/ssh/login.hpp"

namespace warplens::remote {

/// The engine runs on a server, or through a launcher, or both. It is given `option`, which says whom it
/// serves. Throws Error if ssh cannot be started.
std::unique_ptr<Connection> connectTo(const model::Remote& remote, const char* option, Login login);

/// This stage is reported until a launcher has started the engine.
inline constexpr const char* waitingForLauncher = "Waiting for the launcher";

/// Whoever goes to a server expects its GPU, and is to be told this if the CPU computes.
std::string adviceWithoutGpu(const model::Remote& remote, const std::string& problem);

}  // namespace warplens::remote
