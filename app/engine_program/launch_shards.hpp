#pragma once

#include <string>

namespace warplens::engine {

/// Turns this process into the launcher of `count` shards, each of which is given `option` and their count.
/// With no launcher, they run on this machine. Throws Error.
[[noreturn]] void launchShards(const std::string& count, const std::string& launcher,
                               const std::string& option);

}  // namespace warplens::engine
