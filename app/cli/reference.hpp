// What is derived from the declaration of the commands, so that it cannot fall behind them.
#pragma once

#include <CLI/CLI.hpp>

#include <ostream>
#include <span>

namespace warplens::cli {

/// In roff.
void printManPage(std::ostream& out, const CLI::App& app);

/// What the last of `words` could become, as lines of a word, a tab and its help. For a file's name it prints
/// nothing, and leaves that to the shell.
void printCompletions(std::ostream& out, const CLI::App& app, std::span<const char* const> words);

/// With their dashes. None for a positional argument, or an option that the help leaves out.
inline std::vector<std::string> namesOf(const CLI::Option& option) {
  std::vector<std::string> names;
  if (option.get_group().empty()) return names;
  for (const std::string& name : option.get_snames()) names.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) names.push_back("--" + name);
  return names;
}

inline bool takesValue(const CLI::Option& option) {
  return option.get_expected_min() > 0;
}

}  // namespace warplens::cli
