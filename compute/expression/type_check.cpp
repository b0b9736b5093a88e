#include <algorithm>
#include <charconv>
#include <format>

#include "compute/expression/functions.hpp"
#include "compute/expression/membership.hpp"

namespace warplens::expression {
namespace {

const std::vector<Function>& allFunctions() {
  static const std::vector<Function> all = [] {
    std::vector<Function> joined;
    for (const std::span<const Function> some : {basicFunctions(), timeFunctions(), textFunctions()})
      joined.insert(joined.end(), some.begin(), some.end());
    return joined;
  }();
  return all;
}

Term numberLiteral(std::string_view digits) {
  Term term;
  std::from_chars(digits.begin(), digits.end(), term.constant);
  if (std::uint64_t exact = 0;
      std::from_chars(digits.begin(), digits.end(), exact) == std::from_chars_result{digits.end()}) {
    term.type = Type::whole;
    term.literal = exact;
  }
  return term;
}

}  // namespace

Term typeCheck(const Formula& formula, const Node& node, const Scope& scope) {
  switch (node.kind) {
    case Node::Kind::number: return numberLiteral(node.word);
    case Node::Kind::truth: return Term::number(node.word == "true" ? 1 : 0, Type::truth);
    case Node::Kind::text:
      // An empty text is missing, here as in a file.
      return node.word.empty()
                 ? Term::number(notANumber, Type::blank)
                 : Term{.type = Type::text, .dictionary = std::make_shared<Dictionary>(node.word)};
    default: break;
  }
  if (std::optional<Term> resolved = scope(node)) return std::move(*resolved);
  if (node.word == "or") return typeCheckDisjunction(formula, node, scope);

  const std::vector<Function>& known = allFunctions();
  const auto function = std::ranges::find(known, node.word, &Function::name);
  if (function == known.end())
    throw faultAt(formula, node, std::format("there is no function \"{}\"", node.word));
  if (node.arguments.size() < function->least || node.arguments.size() > function->most) {
    throw faultAt(formula, node, std::format("write this as {}({})", node.word, function->parameters));
  }
  std::vector<Term> arguments;
  arguments.reserve(node.arguments.size());
  for (const auto& argument : node.arguments) arguments.push_back(typeCheck(formula, *argument, scope));
  Call call(formula, node, std::move(arguments));
  return function->build(call);
}

std::vector<std::string> functionSignatures() {
  std::vector<std::string> signatures;
  for (const Function& function : allFunctions()) {
    if (function.parameters != nullptr)
      signatures.push_back(std::format("{}({})", function.name, function.parameters));
  }
  return signatures;
}

}  // namespace warplens::expression
