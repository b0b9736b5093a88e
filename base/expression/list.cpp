#include "base/expression/list.hpp"

#include <algorithm>
#include <span>

#include "base/expression/tokens.hpp"
#include "base/words.hpp"

namespace warplens::expression {
namespace {

bool isSymbol(const Token& token, std::string_view symbol) {
  return token.kind == Token::Kind::symbol && token.word == symbol;
}

Item itemOf(const Formula& formula, std::span<const Token> tokens) {
  const auto textOf = [&](std::span<const Token> part) {
    return formula.text.substr(part.front().begin, part.back().end - part.front().begin);
  };
  const auto isWord = [](const Token& token) {
    return token.kind == Token::Kind::name || token.kind == Token::Kind::number;
  };
  // Within brackets the word can only be a column, such as that of arsenic.
  auto as = tokens.begin();
  for (int depth = 0; as != tokens.end(); ++as) {
    if (depth == 0 && as != tokens.begin() && as->kind == Token::Kind::name && inLowerCase(as->word) == "as")
      break;
    depth += (isSymbol(*as, "(") ? 1 : 0) - (isSymbol(*as, ")") ? 1 : 0);
  }
  const bool hasAlias = tokens.end() - as > 1;
  const std::span<const Token> body(tokens.begin(), hasAlias ? as : tokens.end());
  Item item{body.size() > 1 && std::ranges::all_of(body, isWord) ? quoteName(textOf(body)) : textOf(body)};
  if (hasAlias) item.alias = as + 2 == tokens.end() ? tokens.back().word : textOf({as + 1, tokens.end()});
  return item;
}

}  // namespace

std::string Item::name() const {
  if (!alias.empty()) return alias;
  const std::optional<Node> tree = tryParse(text);
  return tree && tree->kind == Node::Kind::name ? tree->word : text;
}

std::vector<Item> splitList(const Formula& formula) {
  const std::vector<Token> tokens = tokenize(formula);
  std::vector<Item> items;
  if (tokens.size() == 1) return items;
  int depth = 0;
  for (auto first = tokens.begin(), token = first; token != tokens.end(); ++token) {
    if (isSymbol(*token, "(")) ++depth;
    if (isSymbol(*token, ")")) --depth;
    if (token->kind != Token::Kind::end && (depth > 0 || !isSymbol(*token, ","))) continue;
    if (token == first) {
      throw UsageError(formula.parameter, "a value is missing here",
                       TextPlace{formula.text, token->begin, token->end});
    }
    items.push_back(itemOf(formula, {first, token}));
    first = token + 1;
  }
  return items;
}

std::vector<Item> trySplitList(const std::string& text) {
  try {
    return splitList({text});
  } catch (const UsageError&) {
    return {};
  }
}

std::string joinList(const std::vector<Item>& items) {
  return joinWith(", ", items, [](const Item& item) {
    return item.alias.empty() ? item.text : item.text + " as " + quoteName(item.alias);
  });
}

}  // namespace warplens::expression
