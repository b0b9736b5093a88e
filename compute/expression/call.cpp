#include "compute/expression/call.hpp"

#include <algorithm>
#include <format>

#include "compute/expression/times.hpp"

namespace warplens::expression {
namespace {

std::string_view describe(Type type) {
  switch (type) {
    case Type::truth: return "true or false";
    case Type::text: return "text";
    case Type::date:
    case Type::time: return "a date";
    default: return "a number";
  }
}

void recode(Term& text, const std::shared_ptr<const Dictionary>& dictionary) {
  if (text.dictionary == dictionary) return;
  text =
      lookUp(std::move(text), Type::text, [&](std::string_view entry) { return rankIn(*dictionary, entry); });
  text.dictionary = dictionary;
}

}  // namespace

double rankIn(const Dictionary& dictionary, std::string_view text) {
  const auto place = std::ranges::lower_bound(dictionary, text);
  return static_cast<double>(place - dictionary.begin()) -
         (place != dictionary.end() && *place == text ? 0 : 0.5);
}

Term lookUp(Term text, Type type, std::vector<double> table) {
  if (text.op == Op::constant)
    return Term::number(std::isnan(text.constant) ? notANumber : table.at(std::llround(text.constant)), type);
  Term result = Term::of(Op::lookUp, type, std::move(text));
  result.table = std::move(table);
  return result;
}

Term lookUp(Term text, Type type, const std::function<double(std::string_view)>& valueOf) {
  std::vector<double> table(text.dictionary->size());
  std::ranges::transform(*text.dictionary, table.begin(), valueOf);
  return lookUp(std::move(text), type, std::move(table));
}

ParameterError Call::plainFault(std::size_t i, const std::string& message) const {
  return faultAt(*formula_, *node_->arguments[i], message);
}

ParameterError Call::fault(std::size_t i, const std::string& message) const {
  const bool maybeAName = node_->arguments[i]->kind == Node::Kind::text;
  return plainFault(i, message + (maybeAName ? "; a column's name goes in `backquotes`" : ""));
}

Term Call::number(std::size_t i) {
  if (arguments_[i].type == Type::text) throw fault(i, "this is text, where a number is needed");
  Term term = any(i);
  term.type = term.type == Type::real || term.type == Type::time ? Type::real : Type::whole;
  return term;
}

Term Call::truth(std::size_t i) {
  const Type type = arguments_[i].type;
  if (type == Type::truth || type == Type::blank) return any(i);
  if (type == Type::whole) return Term::of(Op::notEqual, Type::truth, any(i), Term::number(0));
  throw fault(i, std::format("this is {}, where a condition such as x > 0 is needed", describe(type)));
}

Term Call::text(std::size_t i) {
  const Type type = arguments_[i].type;
  if (type != Type::text) throw fault(i, std::format("this is {}, where text is needed", describe(type)));
  return any(i);
}

Term Call::localDays(std::size_t i) {
  if (arguments_[i].type == Type::date) return any(i);
  return Term::of(Op::divide, Type::real, localSeconds(i), Term::number(secondsPerDay));
}

Term Call::localSeconds(std::size_t i) {
  const std::string timeZone = arguments_[i].timeZone;
  return shiftByZone(seconds(i), timeZone, Toward::localTime);
}

Term Call::seconds(std::size_t i, const std::string& timeZone) {
  readAsTime(i, {.type = Type::time});
  const Type type = arguments_[i].type;
  if (!isTime(type)) throw fault(i, std::format("this is {}, where a date is needed", describe(type)));
  if (type == Type::time) return any(i);
  return shiftByZone(Term::of(Op::multiply, Type::time, any(i), Term::number(secondsPerDay)), timeZone,
                     Toward::utc);
}

double Call::constantNumber(std::size_t i) const {
  const Term& term = arguments_[i];
  if (term.op != Op::constant || term.type == Type::text || !std::isfinite(term.constant)) {
    throw fault(i, "this must be a plain number");
  }
  return term.constant;
}

const std::string& Call::constantText(std::size_t i) const {
  const Node& node = *node_->arguments[i];
  if (node.kind != Node::Kind::text) throw fault(i, "this must be text in quotes");
  return node.word;
}

void Call::readAsTime(std::size_t i, const Term& other) {
  if (node_->arguments[i]->kind != Node::Kind::text || !isTime(other.type)) return;
  const auto time = parseTime(constantText(i), TimeZone(other.timeZone));
  if (!time) throw plainFault(i, "write a date as 2025-12-31, or with its time as 2025-12-31 23:59:59");
  const auto microseconds = static_cast<double>(time->count());
  if (other.type == Type::date && time->count() % (secondsPerDay * 1'000'000) == 0) {
    arguments_[i] = Term::number(microseconds / secondsPerDay / 1e6, Type::date);
    return;
  }
  // Through the column's own ticks, so that the two round alike.
  const long double ticks =
      static_cast<long double>(time->count()) * std::round(1 / other.rescale.slope) / 1e6L;
  arguments_[i] = Term::number(other.rescale(static_cast<double>(ticks)), Type::time);
}

Type Call::unify(std::size_t i, std::size_t j) {
  readAsTime(i, arguments_[j]);
  readAsTime(j, arguments_[i]);
  Term& a = arguments_[i];
  Term& b = arguments_[j];
  if (a.type == Type::blank || b.type == Type::blank) {
    a.dictionary = b.dictionary = a.dictionary ? a.dictionary : b.dictionary;
    return a.type == Type::blank ? b.type : a.type;
  }
  if (a.type == Type::text && b.type == Type::text) {
    const auto merged = std::make_shared<Dictionary>();
    std::ranges::set_union(*a.dictionary, *b.dictionary, std::back_inserter(*merged));
    recode(a, merged);
    recode(b, merged);
  }
  if (a.type == b.type) return a.type;
  if (isTime(a.type) && isTime(b.type)) {
    const std::string timeZone = std::max(a.timeZone, b.timeZone);  // That of the date is empty.
    a = seconds(i, timeZone);
    b = seconds(j, timeZone);
    return Type::time;
  }
  if (a.type == Type::text || b.type == Type::text || isTime(a.type) || isTime(b.type)) {
    const std::string hint = isTime(a.type) ? "; write a date in quotes, as \"2025-12-31\"" : "";
    throw node_->arguments[i]->kind == Node::Kind::text
        ? fault(i, std::format("this is text, which does not go with {}", describe(b.type)))
        : plainFault(j, std::format("this is {}, which does not go with {}{}", describe(b.type),
                                    describe(a.type), hint));
  }
  return a.type == Type::real || b.type == Type::real ? Type::real : Type::whole;
}

void Call::makeComparable(std::size_t i, std::size_t j) {
  Term& a = arguments_[i];
  Term& b = arguments_[j];
  if (a.type != Type::text || b.type != Type::text) {
    unify(i, j);
  } else if (a.dictionary->size() < b.dictionary->size()) {
    recode(a, b.dictionary);
  } else {
    recode(b, a.dictionary);
  }
}

Term Call::comparison(Op op) {
  makeComparable(0, 1);
  Term term = Term::of(op, Type::truth, any(0), any(1));
  // A float32 cell that reads 0.1 equals 0.1, though their float64 values differ.
  const bool isEquality = op == Op::equal || op == Op::notEqual;
  if (isEquality && std::ranges::count(term.arguments, ScalarType::float32, &Term::stored) > 0) {
    for (Term& side : term.arguments) {
      if (!side.literal) side.constant = static_cast<float>(side.constant);
    }
  }
  return term;
}

Term Call::inPairs(Term (*combine)(Call& pair)) {
  Term term = any(0);
  Node joined = *node_->arguments[0];
  for (std::size_t i = 1; i < size(); ++i) {
    joined = {Node::Kind::call,
              node_->word,
              {std::make_shared<Node>(joined), node_->arguments[i]},
              joined.begin,
              node_->arguments[i]->end};
    std::vector<Term> two;
    two.push_back(std::move(term));
    two.push_back(any(i));
    Call pair(*formula_, joined, std::move(two));
    term = combine(pair);
  }
  return term;
}

}  // namespace warplens::expression
