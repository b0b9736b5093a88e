#include "app/cli/terminal.hpp"

#include <unistd.h>

#include <algorithm>
#include <format>
#include <iostream>

#include "base/words.hpp"

namespace warplens::cli {
namespace {

constexpr std::string_view eraseLine = "\r\033[K";

}  // namespace

void printAligned(std::ostream& out, model::TextGrid grid) {
  std::vector<std::size_t> widths(grid.front().size());
  for (auto& row : grid) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      // A file's text must not break a line, or steer the terminal.
      std::ranges::replace_if(row[i], [](unsigned char byte) { return std::iscntrl(byte) != 0; }, ' ');
      widths[i] = std::max(widths[i], letterCount(row[i]));
    }
  }
  for (const auto& row : grid) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i)
      line += row[i] + std::string(widths[i] - letterCount(row[i]) + 2, ' ');
    out << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
  }
}

void printSummary(std::ostream& out, const analyses::Result& result, const std::string& backend) {
  model::TextGrid headlines;
  for (const model::Headline& headline : result.headlines) {
    if (!headline.isHint) headlines.push_back({headline.label, headline.text});
  }
  headlines.push_back({"Back end", backend});
  printAligned(out, headlines);
  const model::TextGrid details = result.details ? result.details() : model::TextGrid();
  if (details.size() <= 1) return;
  out << '\n';
  printAligned(out, details);
}

std::string withOption(std::string_view message, const std::string& parameter) {
  return parameter.empty() ? std::string(message)
                           : std::format("{} ({})", message, model::optionName(parameter));
}

std::string pointAt(const TextPlace& place) {
  std::string text = place.text;
  std::ranges::replace_if(text, [](unsigned char byte) { return std::iscntrl(byte) != 0; }, ' ');
  const std::string indent(letterCount(text.substr(0, place.begin)), ' ');
  const std::string carets(
      std::max<std::size_t>(1, letterCount(text.substr(place.begin, place.end - place.begin))), '^');
  return std::format("  {}\n  {}{}", text, indent, carets);
}

void Terminal::showProgress(std::string_view stage, double fraction) {
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  forecast_.note(stage, fraction, now);
  if (now < nextDrawing_) return;
  nextDrawing_ = now + interval;
  const std::string left = forecast_.timeLeft();
  if (!left.empty() && !std::exchange(hasForetold_, true)) {
    std::cerr << std::format("{}warplens-cli: note: this will take {}; Ctrl+C stops it\n",
                             drawn_ ? eraseLine : "", left);
  }
  if (isatty(STDERR_FILENO) == 0) return;
  drawn_ = true;
  constexpr int width = 24;
  const std::string filled(static_cast<std::size_t>(std::clamp(fraction, 0.0, 1.0) * width), '=');
  std::cerr << std::format("{}[{:{}}] {}{}", eraseLine, filled, width, stage,
                           left.empty() ? "" : ", " + left + " left")
            << std::flush;
}

void Terminal::clearProgress() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(drawn_, false)) std::cerr << eraseLine << std::flush;
}

void Terminal::tell(std::string_view message) {
  clearProgress();
  std::cerr << "warplens-cli: " << message << '\n';
}

}  // namespace warplens::cli
