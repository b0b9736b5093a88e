#include <algorithm>
#include <set>

#include "app/cli/reference.hpp"
#include "base/words.hpp"

namespace warplens::cli {
namespace {

constexpr std::string_view manHead = R"(.TH WARPLENS-CLI 1 "" "WarpLens )" WARPLENS_VERSION R"("
.SH NAME
warplens-cli \- exact analyses of tables and volumes, on the GPU or the CPU
.SH SYNOPSIS
.B warplens\-cli
.I COMMAND FILE
.RI [ OPTION ...]
.SH DESCRIPTION
Runs the analyses of
.BR warplens (1)
with no display.
Messages and the progress bar go to standard error.
The options that commands share follow the commands.
.SH COMMANDS
)";

constexpr std::string_view manTail = R"(.SH EXIT STATUS
0 when done, 1 for bad data or a failed run, 2 for bad usage, and 130 when interrupted.
.SH SEE ALSO
.BR warplens (1),
whose Help menu opens the manual, with the exact rules and the formats.
)";

std::string asRoff(std::string_view text) {
  std::string escaped = "\\&";  // A line must not start as a request does.
  for (const char letter : text) {
    switch (letter) {
      case '\\': escaped += "\\e"; break;
      case '-': escaped += "\\-"; break;
      case '\'': escaped += "\\(aq"; break;
      default: escaped += letter;
    }
  }
  return escaped;
}

void printManEntry(std::ostream& out, const CLI::Option& option) {
  const std::string names = option.get_positional() ? option.get_name() : joinWith(", ", namesOf(option));
  out << ".TP\n\\fB" << asRoff(names) << "\\fR";
  if (takesValue(option)) out << " \\fI" << asRoff(option.get_type_name()) << "\\fR";
  out << '\n' << asRoff(option.get_description()) << ".\n";
  if (option.get_required() && !option.get_positional()) out << "Required.\n";
  if (!option.get_default_str().empty()) out << "Default: " << asRoff(option.get_default_str()) << ".\n";
}

}  // namespace

void printManPage(std::ostream& out, const CLI::App& app) {
  std::map<std::string, std::vector<const CLI::Option*>, std::greater<>> shared;
  std::set<std::string> seen;
  out << manHead;
  for (const CLI::App* command : app.get_subcommands({})) {
    out << ".SS " << command->get_name() << '\n' << asRoff(command->get_description()) << ".\n";
    for (const CLI::Option* option : command->get_options()) {
      const std::string& group = option->get_group();
      if (group.empty() || option == command->get_help_ptr()) continue;
      if (group == app.get_help_ptr()->get_group()) {
        printManEntry(out, *option);
      } else if (seen.insert(option->get_name()).second) {
        shared[group].push_back(option);
      }
    }
  }
  out << ".SH OPTIONS\n";
  for (const auto& [group, options] : shared) {
    out << ".SS " << group << '\n';
    for (const CLI::Option* option : options) printManEntry(out, *option);
  }
  out << manTail;
}

}  // namespace warplens::cli
