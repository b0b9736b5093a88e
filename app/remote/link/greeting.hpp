// What a server says in lines of text, before the messages start.
#pragma once

namespace warplens::remote {

/// It is the same for two programs only if they were built from the same sources.
const char* buildName();

/// A shell's start-up files print text too, so each of our lines starts with this.
inline constexpr const char* marker = "#warplens ";

/// With one of these, warplens-engine says `startedWord` and its process id, and then talks over a Link.
inline constexpr const char* forWindowOption = "--link-to-window";
inline constexpr const char* forCommandOption = "--link-to-command";
inline constexpr const char* startedWord = "started ";

/// With this, the number of shards, a launcher or "", its own name and one of those options, it starts the
/// ranks in its place.
inline constexpr const char* shardsOption = "--start-shards";

/// These lie beside the engine. The launcher finds its libraries in ../lib.
inline constexpr const char* shardProgram = "warplens-shard";
inline constexpr const char* launcherFolder = "mpi/bin";

/// With this, it prints the name of its build.
inline constexpr const char* buildOption = "--build";

}  // namespace warplens::remote
