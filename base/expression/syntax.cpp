#include "base/expression/syntax.hpp"

#include <algorithm>
#include <format>

#include "base/expression/tokens.hpp"
#include "base/words.hpp"

namespace warplens::expression {
namespace {

using Tree = std::shared_ptr<const Node>;
using Symbols = std::initializer_list<std::string_view>;

/// Every later stage recurses over the tree, so it must fit a thread's stack.
constexpr int deepest = 500;
constexpr Index largest = 100'000;

/// Recursive descent, a function for each level of precedence, from the loosest.
class Parser {
 public:
  explicit Parser(const Formula& formula) : formula_(&formula), tokens_(tokenize(formula)) {}

  Tree whole() {
    Tree tree = expression();
    if (next().kind == Token::Kind::end) return tree;
    if (next().word == ")") refuse("this bracket closes none");
    if (next().word == ",")
      refuse("a comma belongs between a function's values; the decimal mark is a point");
    refuse(next().kind == Token::Kind::name
               ? "an operator is missing here; a name with spaces needs `backquotes`"
               : "an operator is missing here");
  }

 private:
  Tree expression() { return leftToRight({"unless"}, &Parser::disjunction); }

  Tree disjunction() {
    std::vector<Tree> tests{conjunction()};
    while (skip("or")) tests.push_back(conjunction());
    return anyOf(tests);
  }

  Tree conjunction() { return leftToRight({"and"}, &Parser::negation); }
  Tree negation() { return at({"not"}) ? prefixed("not", &Parser::negation) : comparison(); }

  Tree comparison() {
    Tree left = sum();
    if (at({"in", "not"})) return membership(left);
    Tree chain;
    while (at({"<", "<=", ">", ">=", "==", "!="})) {
      const std::string symbol = take().word;
      const Tree right = sum();
      const Tree link = join(symbol, left, right);
      chain = chain ? join("and", chain, link) : link;
      left = right;
    }
    return chain ? chain : left;
  }

  Tree membership(const Tree& value) {
    const bool negated = skip("not");
    expect("in");
    expect("(");
    std::vector<Tree> tests = list();
    if (tests.empty()) refuse("the list is empty");
    for (Tree& test : tests) test = join("==", value, test);
    return call(negated ? "not" : "+", {anyOf(tests)}, value->begin);
  }

  /// Balanced, so that a long list is not a deep tree.
  Tree anyOf(std::span<const Tree> tests) {
    const std::size_t half = tests.size() / 2;
    return half == 0 ? tests.front() : join("or", anyOf(tests.first(half)), anyOf(tests.subspan(half)));
  }

  Tree sum() { return leftToRight({"+", "-"}, &Parser::product); }
  Tree product() { return leftToRight({"*", "/", "%"}, &Parser::signedPower); }

  Tree signedPower() {
    if (at({"+", "-"})) return prefixed(next().word, &Parser::signedPower);
    const Tree base = atom();
    return skip("^") ? join("^", base, nested(&Parser::signedPower)) : base;
  }

  Tree atom() {
    if (skip("(")) {
      Tree inner = nested(&Parser::expression);
      expect(")");
      return inner;
    }
    if (at({"true", "false"})) return leaf(Node::Kind::truth);
    switch (next().kind) {
      case Token::Kind::number: return leaf(Node::Kind::number);
      case Token::Kind::text: return leaf(Node::Kind::text);
      case Token::Kind::quotedName: return leaf(Node::Kind::name);
      case Token::Kind::name: break;
      default: refuse("a value is missing here");
    }
    const Tree name = leaf(Node::Kind::name);
    return skip("(") ? call(inLowerCase(name->word), list(), name->begin) : name;
  }

  /// From after the opening bracket to after the closing one.
  std::vector<Tree> list() {
    std::vector<Tree> items;
    if (skip(")")) return items;
    items.push_back(nested(&Parser::expression));
    while (skip(",")) items.push_back(nested(&Parser::expression));
    expect(")");
    return items;
  }

  Tree leftToRight(Symbols symbols, Tree (Parser::*operand)()) {
    Tree tree = (this->*operand)();
    while (at(symbols)) {
      const std::string symbol = take().word;
      tree = join(symbol, tree, (this->*operand)());
    }
    return tree;
  }

  Tree prefixed(const std::string& symbol, Tree (Parser::*operand)()) {
    const std::size_t begin = take().begin;
    return call(symbol, {nested(operand)}, begin);
  }

  Tree nested(Tree (Parser::*part)()) {
    if (++nesting_ > deepest) refuse("the expression is nested too deeply");
    Tree tree = (this->*part)();
    --nesting_;
    return tree;
  }

  Tree leaf(Node::Kind kind) {
    const Token& token = take();
    return std::make_shared<Node>(
        Node{.kind = kind, .word = token.word, .begin = token.begin, .end = token.end});
  }

  Tree join(const std::string& symbol, const Tree& left, const Tree& right) {
    return call(symbol, {left, right}, left->begin);
  }

  Tree call(const std::string& word, std::vector<Tree> arguments, std::size_t begin) {
    Node node{Node::Kind::call, word, std::move(arguments), begin, tokens_[position_ - 1].end};
    for (const Tree& argument : node.arguments) {
      node.size += argument->size;
      node.depth = std::max(node.depth, argument->depth + 1);
    }
    if (node.depth > deepest || node.size > largest) refuse("the expression is too long");
    return std::make_shared<Node>(std::move(node));
  }

  [[nodiscard]] const Token& next() const { return tokens_[position_]; }
  const Token& take() { return tokens_[position_++]; }

  [[nodiscard]] bool at(Symbols symbols) const {
    return next().kind == Token::Kind::symbol && std::ranges::count(symbols, next().word) > 0;
  }

  bool skip(std::string_view symbol) {
    const bool found = at({symbol});
    if (found) take();
    return found;
  }

  void expect(std::string_view symbol) {
    if (skip(symbol)) return;
    refuse(std::format("\"{}\" is missing here{}", symbol,
                       next().kind == Token::Kind::name ? "; a name with spaces needs `backquotes`" : ""));
  }

  [[noreturn]] void refuse(const std::string& message) const {
    throw UsageError(formula_->parameter, message, TextPlace{formula_->text, next().begin, next().end});
  }

  const Formula* formula_;
  std::vector<Token> tokens_;
  std::size_t position_ = 0;
  int nesting_ = 0;
};

/// By where each begins, so that a shared node counts once.
using NameNodes = std::map<std::size_t, Node, std::greater<>>;

void collectNames(const Node& node, NameNodes& names) {
  if (node.kind == Node::Kind::name) names[node.begin] = node;
  for (const Tree& argument : node.arguments) collectNames(*argument, names);
}

/// From the last to the first.
NameNodes nameNodesOf(const std::string& text) {
  NameNodes names;
  if (const std::optional<Node> tree = tryParse(text)) collectNames(*tree, names);
  return names;
}

}  // namespace

Node parse(const Formula& formula) {
  return *Parser(formula).whole();
}

ParameterError faultAt(const Formula& formula, const Node& node, const std::string& message) {
  return {formula.parameter, message, TextPlace{formula.text, node.begin, node.end}};
}

std::optional<Node> tryParse(const std::string& text) {
  try {
    return parse({text});
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

std::set<std::string> namesIn(const std::string& text) {
  std::set<std::string> names;
  for (const auto& [begin, name] : nameNodesOf(text)) names.insert(name.word);
  return names;
}

std::string substituted(std::string text, const std::map<std::string, std::string>& expressions) {
  for (const auto& [begin, name] : nameNodesOf(text)) {
    if (expressions.contains(name.word)) text.replace(begin, name.end - begin, expressions.at(name.word));
  }
  return text;
}

std::string renamed(std::string text, Renaming renaming) {
  for (auto& [old, name] : renaming) name = quoteName(name);
  return substituted(std::move(text), renaming);
}

std::string quoteName(std::string_view name) {
  return isPlainName(name) ? std::string(name) : inQuotes(name, '`');
}

std::string quoteText(std::string_view text) {
  return inQuotes(text);
}

}  // namespace warplens::expression
