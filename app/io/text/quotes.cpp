#include "app/io/text/quotes.hpp"

#include <algorithm>

#include "app/io/basics/records.hpp"

namespace warplens::io {
namespace {

bool isSeparator(char letter) {
  return std::string_view(",;|\t \r\n").find(letter) != std::string_view::npos;
}

/// In the usual style, a backslash before a quote ends a field or comes before a doubled quote.
bool hasEscapedQuote(std::string_view line) {
  Index escaped = 0;
  bool textFollows = false;
  for (std::size_t at = line.find("\\\"", line.find('"')); at != std::string_view::npos;
       at = line.find("\\\"", at + 1)) {
    ++escaped;
    textFollows = textFollows || (at + 2 < line.size() && line[at + 2] != '"' && !isSeparator(line[at + 2]));
  }
  const Index others = std::ranges::count(line, '"') - escaped;
  return others > 0 && others % 2 == 0 && (textFollows || escaped % 2 == 1);
}

}  // namespace

std::string withQuotedTextMasked(std::string_view text) {
  std::string masked(text);
  for (std::size_t open = text.find('"'); open != std::string_view::npos; open = text.find('"', open + 1)) {
    if (open > 0 && !isSeparator(text[open - 1])) continue;  // It is an inch mark, or within a word.
    std::size_t close = text.find('"', open + 1);
    while (close != std::string_view::npos && text.substr(close + 1).starts_with('"'))
      close = text.find('"', close + 2);
    if (close == std::string_view::npos) break;
    if (close + 1 < text.size() && !isSeparator(text[close + 1])) continue;
    // Spaces stay, since a quote after one may not have opened a field.
    std::replace_if(
        &masked[open], &masked[close], [](char letter) { return letter != ' ' && isSeparator(letter); }, '_');
    open = close;
  }
  return masked;
}

bool escapesQuotesWithBackslash(std::string_view text) {
  constexpr std::size_t topBytes = std::size_t{1} << 20;
  std::string_view top = text.substr(0, text.size() > topBytes ? text.rfind('\n', topBytes) : topBytes);
  if (top.find("\\\"") == std::string_view::npos) return false;
  while (!top.empty()) {
    if (hasEscapedQuote(takeLine(top))) return true;
  }
  return false;
}

std::string withQuotesDoubled(std::string_view text) {
  std::string doubled;
  doubled.reserve(text.size());
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text.starts_with("\\\"")) doubled += '"';
    if (text.starts_with("\\\"") || text.starts_with("\\\\")) text.remove_prefix(1);
    doubled += text.front();
  }
  return doubled;
}

}  // namespace warplens::io
