#include "compute/expression/membership.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "compute/expression/call.hpp"

namespace warplens::expression {
namespace {

bool isLiteral(const Node& node) {
  if (node.kind == Node::Kind::call)
    return node.word == "-" && node.arguments.size() == 1 && node.arguments[0]->kind == Node::Kind::number;
  return node.kind == Node::Kind::number || (node.kind == Node::Kind::text && !node.word.empty());
}

/// Which side of an equality is a constant, if the node is one that has such a side.
std::optional<std::size_t> literalSideOf(const Node& node) {
  if (node.kind != Node::Kind::call || node.word != "==") return std::nullopt;
  if (isLiteral(*node.arguments[1])) return 1;
  return isLiteral(*node.arguments[0]) ? std::optional<std::size_t>(0) : std::nullopt;
}

/// Operands of an "or" that compare one value with constants, or else a single operand of any kind.
struct Alternatives {
  const Node* value = nullptr;
  std::vector<const Node*> operands;
};

class Disjunction {
 public:
  explicit Disjunction(const Node& node) { add(node); }

  [[nodiscard]] const std::vector<Alternatives>& parts() const { return parts_; }

 private:
  void add(const Node& node) {
    if (node.kind == Node::Kind::call && node.word == "or") {
      for (const auto& operand : node.arguments) add(*operand);
      return;
    }
    const std::optional<std::size_t> side = literalSideOf(node);
    if (!side) {
      parts_.push_back({nullptr, {&node}});
      return;
    }
    // The equalities of one list share the node of their value.
    const Node* const value = node.arguments[1 - *side].get();
    const Key key = value->kind == Node::Kind::name ? Key{value->word, nullptr} : Key{"", value};
    const auto [entry, isNew] = partOfValue_.try_emplace(key, parts_.size());
    if (isNew) parts_.push_back({value});
    parts_[entry->second].operands.push_back(&node);
  }

  using Key = std::pair<std::string, const Node*>;

  std::vector<Alternatives> parts_;
  std::map<Key, std::size_t> partOfValue_;
};

/// Gives an equality's constant on the scale of `value`, or nothing if the two can never be equal.
std::optional<Term> memberFor(const Formula& formula, const Node& equality, const Term& value,
                              const Scope& scope) {
  const std::size_t side = literalSideOf(equality).value_or(1);
  const Node& literal = *equality.arguments[side];
  if (value.type == Type::text && literal.kind == Node::Kind::text)
    return Term::number(rankIn(*value.dictionary, literal.word));

  // A stand-in with the value's type spares copying its whole tree for each constant.
  std::vector<Term> sides(2, {.op = Op::load,
                              .type = value.type,
                              .dictionary = value.dictionary,
                              .timeZone = value.timeZone,
                              .stored = value.stored,
                              .rescale = value.rescale});
  sides[side] = typeCheck(formula, literal, scope);
  Call call(formula, equality, std::move(sides));
  Term test = call.comparison(Op::equal);
  // A date is turned into a time only to be compared with one that is not a midnight.
  if (test.arguments[1 - side].op != Op::load) return std::nullopt;
  return std::move(test.arguments[side]);
}

Term memberOf(const Formula& formula, const Alternatives& alternatives, const Scope& scope) {
  Term value = typeCheck(formula, *alternatives.value, scope);
  std::vector<double> reals;
  std::vector<Int128> integers;
  for (const Node* equality : alternatives.operands) {
    const std::optional<Term> member = memberFor(formula, *equality, value, scope);
    if (!member) continue;
    const double real = reals.emplace_back(member->constant);
    if (value.type == Type::whole && real == std::floor(real) && std::abs(real) <= 0x1p64)
      integers.push_back(member->literal.value_or(static_cast<Int128>(real)));
  }
  // A look-up is quicker than a search, but its table is as long as the dictionary.
  if (value.type == Type::text && value.dictionary->size() <= 1000 * std::ssize(reals)) {
    std::vector<double> isMember(value.dictionary->size());
    for (const double code : reals) {
      if (code == std::floor(code)) isMember[std::llround(code)] = 1;
    }
    return lookUp(std::move(value), Type::truth, std::move(isMember));
  }
  std::ranges::sort(reals);
  std::ranges::sort(integers);
  Term term = Term::of(Op::member, Type::truth, std::move(value));
  term.constant = static_cast<double>(reals.size());
  term.table = std::move(reals);
  for (const Int128 integer : integers) {
    term.table.push_back(static_cast<double>(integer >> 32));
    term.table.push_back(static_cast<std::uint32_t>(integer));
  }
  return term;
}

/// The tree is balanced, so that a long list is not a deep one.
Term anyOf(const Formula& formula, std::span<const Alternatives> parts, const Scope& scope) {
  if (const std::size_t half = parts.size() / 2; half > 0) {
    Term left = anyOf(formula, parts.first(half), scope);
    return Term::of(Op::logicalOr, Type::truth, std::move(left), anyOf(formula, parts.subspan(half), scope));
  }
  if (parts.front().operands.size() > 1) return memberOf(formula, parts.front(), scope);
  const Node& operand = *parts.front().operands.front();
  const Node wrapper{.kind = Node::Kind::call, .arguments = {std::make_shared<Node>(operand)}};
  std::vector<Term> only;
  only.push_back(typeCheck(formula, operand, scope));
  return Call(formula, wrapper, std::move(only)).truth(0);
}

}  // namespace

Term typeCheckDisjunction(const Formula& formula, const Node& node, const Scope& scope) {
  return anyOf(formula, Disjunction(node).parts(), scope);
}

}  // namespace warplens::expression
