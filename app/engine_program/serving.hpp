// What warplens-engine and warplens-shard do alike: how they start to talk, and how they end.
#pragma once

#include "app/engine/server/serve.hpp"

namespace warplens::engine {

/// Says why the program is about to end. A signal handler may call this.
void sayLastWords(const char* message);

/// Removes the part files, and waits for nothing.
[[noreturn]] void exitNow(int status);

/// Gives `exitNow` a way to end the process after a failure, which it tries first.
void abortThrough(void (*abort)(int status));

/// Sets up the signals, and gives the descriptor to which messages are to be written.
int takeStandardOutput();

/// Says that the engine runs, before a Link starts. Gives false if the other end has gone.
bool greet(int output);

/// Serves a window, or a command line if `option` says so, and gives the exit status. No option means a
/// window's own child.
int serveUntilEnd(std::string_view option, remote::Transport& client, const Shards& shards = {});

}  // namespace warplens::engine
