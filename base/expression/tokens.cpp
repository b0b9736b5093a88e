#include "base/expression/tokens.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <format>

#include "base/words.hpp"

namespace warplens::expression {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

/// With the spellings of Python, R, SQL and spreadsheets. One that starts with another comes before it.
constexpr auto symbols = std::to_array<Spelling>(
    {{"**", "^"},  {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"<>", "!="}, {"&&", "and"},
     {"||", "or"}, {"&", "and"}, {"|", "or"},  {"!", "not"}, {"=", "=="},  {"<", "<"},   {">", ">"},
     {"+", "+"},   {"-", "-"},   {"*", "*"},   {"/", "/"},   {"%", "%"},   {"^", "^"},   {"(", "("},
     {")", ")"},   {",", ","},   {"−", "-"},   {"×", "*"},   {"≤", "<="},  {"≥", ">="},  {"≠", "!="}});

bool isKeyword(std::string_view word) {
  constexpr std::array keywords{"and", "or", "not", "unless", "in", "true", "false"};
  return std::ranges::count(keywords, inLowerCase(std::string(word))) > 0;
}

const Spelling* symbolAt(std::string_view rest) {
  const auto* found =
      std::ranges::find_if(symbols, [&](const Spelling& one) { return rest.starts_with(one.first); });
  return found == symbols.end() ? nullptr : found;
}

/// Of the name that `rest` starts with. Any letter beyond ASCII may be part of one.
std::size_t nameLength(std::string_view rest) {
  std::size_t length = 0;
  for (; length < rest.size() && symbolAt(rest.substr(length)) == nullptr; ++length) {
    const auto byte = static_cast<unsigned char>(rest[length]);
    const bool starts = byte >= 0x80 || std::isalpha(byte) != 0 || byte == '_';
    if (!starts && (length == 0 || (std::isdigit(byte) == 0 && byte != '.'))) break;
  }
  return length;
}

[[noreturn]] void refuse(const Formula& formula, std::size_t begin, std::size_t end,
                         const std::string& message) {
  throw UsageError(formula.parameter, message, TextPlace{formula.text, begin, end});
}

/// Within quotes, a doubled quote stands for one.
Token readQuoted(const Formula& formula, std::size_t begin) {
  const std::string& text = formula.text;
  const char quote = text[begin];
  Token token{
      .kind = quote == '`' ? Token::Kind::quotedName : Token::Kind::text, .begin = begin, .end = begin};
  while (token.end < text.size() && text[token.end] == quote) {
    const std::size_t close = text.find(quote, token.end + 1);
    if (close == std::string::npos)
      refuse(formula, begin, text.size(), std::format("this {} is not closed", quote));
    if (token.end > begin) token.word += quote;
    token.word += text.substr(token.end + 1, close - token.end - 1);
    token.end = close + 1;
  }
  return token;
}

/// Within square brackets, "]]" stands for one.
Token readBracketed(const Formula& formula, std::size_t begin) {
  const std::string& text = formula.text;
  Token token{.kind = Token::Kind::quotedName, .begin = begin};
  for (std::size_t at = begin + 1; at < text.size(); ++at) {
    if (text[at] == ']') {
      token.end = ++at;
      if (text[at] != ']') return token;
    }
    token.word += text[at];
  }
  refuse(formula, begin, text.size(), "this [ is not closed");
}

Token readToken(const Formula& formula, std::size_t begin) {
  const std::string_view rest = std::string_view(formula.text).substr(begin);
  if (rest.substr(0, 1).find_first_of("`\"'") == 0) return readQuoted(formula, begin);
  if (rest.starts_with('[')) return readBracketed(formula, begin);
  if (const Spelling* symbol = symbolAt(rest)) {
    return {Token::Kind::symbol, std::string(symbol->second), begin, begin + symbol->first.size()};
  }
  if (const std::string name(rest.substr(0, nameLength(rest))); !name.empty()) {
    return isKeyword(name) ? Token{Token::Kind::symbol, inLowerCase(name), begin, begin + name.size()}
                           : Token{Token::Kind::name, name, begin, begin + name.size()};
  }
  double number = 0;
  const auto [end, error] = std::from_chars(rest.begin(), rest.end(), number);
  const std::string digits(rest.begin(), end);
  if (digits.empty())
    refuse(formula, begin, begin + 1, std::format("\"{}\" has no meaning here", rest.front()));
  if (error != std::errc{}) refuse(formula, begin, begin + digits.size(), "this number is out of range");
  return {Token::Kind::number, digits, begin, begin + digits.size()};
}

}  // namespace

std::vector<Token> tokenize(const Formula& formula) {
  std::vector<Token> tokens;
  for (std::size_t at = 0; (at = formula.text.find_first_not_of(" \t\r\n", at)) != std::string::npos;) {
    at = tokens.emplace_back(readToken(formula, at)).end;
  }
  tokens.push_back({.begin = formula.text.size(), .end = formula.text.size()});
  return tokens;
}

bool isPlainName(std::string_view name) {
  return !name.empty() && nameLength(name) == name.size() && !isKeyword(name);
}

}  // namespace warplens::expression
