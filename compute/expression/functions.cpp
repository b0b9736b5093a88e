#include "compute/expression/functions.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace warplens::expression {
namespace {

Type widerOf(const Term& a, const Term& b) {
  return a.type == Type::whole && b.type == Type::whole ? Type::whole : Type::real;
}

template <Op Operation, Type Gives = Type::real>
Term ofNumbers(Call& call) {
  Term term = Term::of(Operation, Gives);
  for (std::size_t i = 0; i < call.size(); ++i) term.arguments.push_back(call.number(i));
  return term;
}

/// Whole numbers stay whole.
template <Op Operation>
Term arithmetic(Call& call) {
  Term term = ofNumbers<Operation>(call);
  term.type = widerOf(term.arguments.front(), term.arguments.back());
  return term;
}

/// A date moves by days, and a time by seconds.
Term shifted(Op op, Term time, Term amount) {
  if (time.type == Type::time || amount.type == Type::whole) {
    Term moved{.op = op, .type = time.type, .timeZone = time.timeZone};
    moved.arguments.push_back(std::move(time));
    moved.arguments.push_back(std::move(amount));
    return moved;
  }
  return Term::of(Op::multiply, Type::time, Term::of(op, Type::real, std::move(time), std::move(amount)),
                  Term::number(secondsPerDay));
}

Term plus(Call& call) {
  if (call.size() == 1) return call.any(0);
  if (isTime(call[0].type) && isTime(call[1].type)) throw call.fault(1, "two dates cannot be added");
  if (isTime(call[0].type)) return shifted(Op::add, call.any(0), call.number(1));
  if (isTime(call[1].type)) return shifted(Op::add, call.any(1), call.number(0));
  return arithmetic<Op::add>(call);
}

Term minus(Call& call) {
  if (call.size() == 1) {
    if (call[0].op != Op::constant) return arithmetic<Op::negate>(call);
    Term term = call.number(0);
    term.constant = 0 - term.constant;
    if (term.literal) term.literal = -*term.literal;
    return term;
  }

  if (isTime(call[1].type) || (isTime(call[0].type) && call[1].type == Type::text)) {
    call.unify(0, 1);
  } else if (isTime(call[0].type)) {
    return shifted(Op::subtract, call.any(0), call.number(1));
  }
  return arithmetic<Op::subtract>(call);
}

Term raise(Call& call) {
  return call[1].op == Op::constant && call[1].constant >= 0 ? arithmetic<Op::power>(call)
                                                             : ofNumbers<Op::power>(call);
}

template <Op Operation, bool Reversed = false>
Term compare(Call& call) {
  Term term = call.comparison(Operation);
  if (Reversed) std::ranges::reverse(term.arguments);
  return term;
}

template <Op Operation>
Term logic(Call& call) {
  Term term = Term::of(Operation, Type::truth);
  for (std::size_t i = 0; i < call.size(); ++i) term.arguments.push_back(call.truth(i));
  return term;
}

/// An operation whose result is one of its last two arguments.
Term either(Call& call, Term term) {
  const std::size_t first = call.size() - 2;
  term.type = call.unify(first, first + 1);
  term.dictionary = call[first].dictionary;
  term.timeZone = call[call[first].timeZone.empty() ? first + 1 : first].timeZone;
  term.arguments.push_back(call.any(first));
  term.arguments.push_back(call.any(first + 1));
  return term;
}

template <Op Operation>
Term extreme(Call& call) {
  return call.inPairs([](Call& pair) { return either(pair, {.op = Operation}); });
}

/// A quotient of whole numbers is rounded as it is found, since a float64 in between would lose digits.
template <Op Rounding>
Term roundedToWhole(Call& call) {
  Term term = call.number(0);
  if (term.op != Op::divide || widerOf(term.arguments[0], term.arguments[1]) != Type::whole)
    return Term::of(Rounding, Type::whole, std::move(term));
  term.op = Op::floorDivide;
  term.type = Type::whole;
  if (Rounding == Op::floor) return term;
  term.arguments[0] = Term::of(Op::negate, Type::whole, std::move(term.arguments[0]));
  return Term::of(Op::negate, Type::whole, std::move(term));
}

/// Rounds a whole number to a multiple of `step`, in whole numbers throughout.
Term roundedToMultiple(const Term& whole, Int128 step) {
  const auto apply = [](Op op, auto... arguments) {
    return Term::of(op, Type::whole, std::move(arguments)...);
  };
  Term steps = apply(Op::floorDivide, apply(Op::add, apply(Op::abs, whole), Term::integer(step / 2)),
                     Term::integer(step));
  return apply(Op::multiply, apply(Op::multiply, std::move(steps), Term::integer(step)),
               apply(Op::sign, whole));
}

Term rounded(Call& call) {
  if (call.size() == 1) return ofNumbers<Op::round, Type::whole>(call);
  const double digits = std::round(call.constantNumber(1));
  constexpr double digitsOfInt64 = 19;
  if (call[0].op == Op::load && call[0].type == Type::whole && digits <= 0 && digits >= -digitsOfInt64)
    return roundedToMultiple(call.number(0), static_cast<Int128>(std::pow(10.0, -digits)));
  // Powers of ten below 1 are not exact, so those are divided by.
  const Term scale = Term::number(std::pow(10.0, std::abs(digits)));
  Term whole = Term::of(Op::round, Type::whole,
                        Term::of(digits > 0 ? Op::multiply : Op::divide, Type::real, call.number(0), scale));
  return digits > 0 ? Term::of(Op::divide, Type::real, std::move(whole), scale)
                    : Term::of(Op::multiply, Type::whole, std::move(whole), scale);
}

Term inside(Call& call) {
  if (call.size() % 2 != 0) throw call.fault(call.size() - 1, "this corner lacks its y");
  Term term = Term::of(Op::inside, Type::truth, call.number(0), call.number(1));
  term.table = {infinity, infinity, -infinity, -infinity};
  for (std::size_t i = 2; i < call.size(); ++i) {
    const double coordinate = term.table.emplace_back(call.constantNumber(i));
    term.table[i % 2] = std::min(term.table[i % 2], coordinate);
    term.table[2 + i % 2] = std::max(term.table[2 + i % 2], coordinate);
  }
  return term;
}

constexpr auto functions = std::to_array<Function>({
    {"+", nullptr, 1, 2, plus},
    {"-", nullptr, 1, 2, minus},
    {"*", nullptr, 2, 2, arithmetic<Op::multiply>},
    {"/", nullptr, 2, 2, ofNumbers<Op::divide>},
    {"%", nullptr, 2, 2, arithmetic<Op::remainder>},
    {"^", nullptr, 2, 2, raise},
    {"<", nullptr, 2, 2, compare<Op::less>},
    {"<=", nullptr, 2, 2, compare<Op::lessOrEqual>},
    {">", nullptr, 2, 2, compare<Op::less, true>},
    {">=", nullptr, 2, 2, compare<Op::lessOrEqual, true>},
    {"==", nullptr, 2, 2, compare<Op::equal>},
    {"!=", nullptr, 2, 2, compare<Op::notEqual>},
    {"not", nullptr, 1, 1, logic<Op::logicalNot>},
    {"and", nullptr, 2, 2, logic<Op::logicalAnd>},
    {"unless", nullptr, 2, 2, logic<Op::unless>},
    {"if", "condition, then, else", 3, 3,
     [](Call& call) { return either(call, Term::of(Op::choose, {}, call.truth(0))); }},
    {"ismissing", "x", 1, 1, [](Call& call) { return Term::of(Op::isMissing, Type::truth, call.any(0)); }},
    {"ifmissing", "x, instead", 2, 2, [](Call& call) { return either(call, {.op = Op::ifMissing}); }},
    {"na", "", 0, 0, [](Call&) { return Term::number(notANumber, Type::blank); }},
    {"row", "", 0, 0, ofNumbers<Op::rowNumber, Type::whole>},
    {"pi", "", 0, 0, [](Call&) { return Term::number(std::numbers::pi); }},
    {"abs", "x", 1, 1, arithmetic<Op::abs>},
    {"sign", "x", 1, 1, ofNumbers<Op::sign, Type::whole>},
    {"floor", "x", 1, 1, roundedToWhole<Op::floor>},
    {"ceil", "x", 1, 1, roundedToWhole<Op::ceil>},
    {"round", "x, digits", 1, 2, rounded},
    {"min", "a, b, ...", 2, Function::many, extreme<Op::min>},
    {"max", "a, b, ...", 2, Function::many, extreme<Op::max>},
    {"pow", "x, power", 2, 2, raise},
    {"sqrt", "x", 1, 1, ofNumbers<Op::sqrt>},
    {"exp", "x", 1, 1, ofNumbers<Op::exp>},
    {"log", "x", 1, 1, ofNumbers<Op::log>},
    {"ln", "x", 1, 1, ofNumbers<Op::log>},
    {"log2", "x", 1, 1, ofNumbers<Op::log2>},
    {"log10", "x", 1, 1, ofNumbers<Op::log10>},
    {"sin", "x", 1, 1, ofNumbers<Op::sin>},
    {"cos", "x", 1, 1, ofNumbers<Op::cos>},
    {"tan", "x", 1, 1, ofNumbers<Op::tan>},
    {"asin", "x", 1, 1, ofNumbers<Op::asin>},
    {"acos", "x", 1, 1, ofNumbers<Op::acos>},
    {"atan", "x", 1, 1, ofNumbers<Op::atan>},
    {"atan2", "y, x", 2, 2, ofNumbers<Op::atan2>},
    {"inside", "x, y, x1, y1, x2, y2, x3, y3, ...", 8, 10'000, inside},
});

}  // namespace

std::span<const Function> basicFunctions() {
  return functions;
}

}  // namespace warplens::expression
