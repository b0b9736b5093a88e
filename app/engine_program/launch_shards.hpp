#pragma once

#include <string>

namespace warplens::engine {

/// Runs `count` shards, each of which is given `option` and their count, and gives their exit status. The
/// first has this process's standard input and output. With no launcher, they run on this machine and no port
/// is opened. Throws Error.
int runShards(int count, const std::string& launcher, const std::string& option);

}  // namespace warplens::engine
