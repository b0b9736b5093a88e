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

/// With this, it prints the name of its build.
inline constexpr const char* buildOption = "--build";

}  // namespace warplens::remote
