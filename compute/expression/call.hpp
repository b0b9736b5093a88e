#pragma once

#include "compute/expression/term.hpp"

namespace warplens::expression {

/// An operator or a function with its arguments, and the conversions that those may need.
/// Each conversion moves the argument out, or throws ParameterError at its place.
class Call {
 public:
  Call(const Formula& formula, const Node& node, std::vector<Term> arguments)
      : formula_(&formula), node_(&node), arguments_(std::move(arguments)) {}

  [[nodiscard]] std::size_t size() const { return arguments_.size(); }
  [[nodiscard]] const Term& operator[](std::size_t i) const { return arguments_[i]; }

  Term any(std::size_t i) { return std::move(arguments_[i]); }
  /// Of type whole or real.
  Term number(std::size_t i);
  Term truth(std::size_t i);
  Term text(std::size_t i);
  /// A date or a time, as days or seconds since 1970 on the clock of its own zone.
  Term localDays(std::size_t i);
  Term localSeconds(std::size_t i);
  /// A date stands for its midnight in `timeZone`.
  Term seconds(std::size_t i, const std::string& timeZone = {});
  /// These must be written out, not computed.
  [[nodiscard]] double constantNumber(std::size_t i) const;
  [[nodiscard]] const std::string& constantText(std::size_t i) const;

  /// Brings two arguments to one type and scale, so that either can stand for the other, and gives the type.
  Type unify(std::size_t i, std::size_t j);
  /// Compares the two arguments.
  Term comparison(Op op);

  /// Combines the first two arguments, then that and the third, and so on.
  Term inPairs(Term (*combine)(Call& pair));

  [[nodiscard]] ParameterError fault(std::size_t i, const std::string& message) const;
  /// It leaves out the hint that quoted text may be meant as a column's name.
  [[nodiscard]] ParameterError plainFault(std::size_t i, const std::string& message) const;

 private:
  /// As `unify`, where they are only to be compared, which spares merging two dictionaries.
  void makeComparable(std::size_t i, std::size_t j);
  void readAsTime(std::size_t i, const Term& other);

  const Formula* formula_;
  const Node* node_;
  std::vector<Term> arguments_;
};

constexpr bool isTime(Type type) {
  return type == Type::date || type == Type::time;
}

/// Its code in `dictionary`; or, if it is not there, halfway between the codes of its neighbours.
double rankIn(const Dictionary& dictionary, std::string_view text);

/// A value for each of a text's codes.
Term lookUp(Term text, Type type, std::vector<double> table);
Term lookUp(Term text, Type type, const std::function<double(std::string_view)>& valueOf);

}  // namespace warplens::expression
