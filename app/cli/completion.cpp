#include <algorithm>

#include "app/cli/reference.hpp"

namespace warplens::cli {
namespace {

using Candidates = std::vector<std::pair<std::string, std::string>>;

/// A choice's placeholder lists them, as in "left|right".
Candidates choicesOf(const CLI::Option& option, const std::string& prefix = {}) {
  Candidates choices;
  const std::string placeholder = option.get_type_name();
  if (placeholder.find('|') == std::string::npos) return choices;
  std::istringstream list(placeholder);
  for (std::string choice; std::getline(list, choice, '|');) choices.emplace_back(prefix + choice, "");
  return choices;
}

Candidates optionsOf(const CLI::App& command) {
  Candidates options;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : namesOf(*option)) options.emplace_back(name, option->get_description());
  }
  return options;
}

Candidates candidatesFor(const CLI::App& app, std::span<const char* const> words) {
  const bool isOption = *words.back() == '-';
  const std::vector<const CLI::App*> commands = app.get_subcommands({});
  if (words.size() == 1) {
    if (isOption) return optionsOf(app);
    Candidates names;
    for (const CLI::App* command : commands)
      names.emplace_back(command->get_name(), command->get_description());
    return names;
  }

  const auto command = std::ranges::find(commands, words.front(), &CLI::App::get_name);
  if (command == commands.end()) return {};
  const std::string_view last = words.back();
  const std::string joined(isOption ? last.substr(0, last.find('=') + 1) : "");  // The start of --name=value
  const std::string before = joined.empty() ? words[words.size() - 2] : joined.substr(0, joined.size() - 1);
  for (const CLI::Option* option : (*command)->get_options()) {
    if (takesValue(*option) && std::ranges::count(namesOf(*option), before) > 0)
      return choicesOf(*option, joined);
  }
  if (isOption) return optionsOf(**command);
  const auto positional = (*command)->get_options(&CLI::Option::get_positional);
  if (positional.empty()) return optionsOf(**command);
  return words.size() == 2 ? choicesOf(*positional.front()) : Candidates();
}

}  // namespace

void printCompletions(std::ostream& out, const CLI::App& app, std::span<const char* const> words) {
  for (const auto& [word, help] : candidatesFor(app, words)) {
    if (word.starts_with(words.back())) out << word << '\t' << help << '\n';
  }
}

}  // namespace warplens::cli
