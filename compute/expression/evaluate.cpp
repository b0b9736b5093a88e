#include "compute/expression/evaluate.hpp"

#include <format>
#include <map>
#include <ranges>

#include "base/words.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/codes/codes.hpp"
#include "compute/expression/call.hpp"
#include "compute/expression/evaluator.hpp"
#include "compute/expression/measures.hpp"
#include "compute/groupby/slots.hpp"
#include "compute/summary/quantiles.hpp"
#include "compute/summary/spread.hpp"
#include "compute/summary/summary.hpp"
#include "compute/text/concatenate.hpp"
#include "compute/text/numbers.hpp"

namespace warplens {
namespace {

using expression::Formula;
using expression::Node;
using expression::Term;
using expression::Type;
using expression::typeOf;

constexpr std::array aggregates{"mean", "sd", "median", "sum", "min", "max"};

/// Gives a formula's names their meaning in a table, and takes over the functions that need whole columns.
class Query {
 public:
  Query(const Executor& executor, const Table& table, const Formula& formula)
      : executor_(&executor), table_(&table), formula_(&formula), evaluator_(executor, table.rows()) {}

  /// Its measures are those of each row's group. `whole` evaluates what they measure.
  Query(Query& whole, Grouping groups) : Query(*whole.executor_, *whole.table_, *whole.formula_) {
    whole_ = &whole;
    groups_ = std::move(groups);
  }

  Column column(const Node& node) {
    return node.kind == Node::Kind::name ? columnOf(node) : evaluate(node, check(node));
  }

  Measure measure(const Node& node) {
    return measureOf(*formula_, node, [this](const Node& argument) { return column(argument); });
  }

  Selection select(const Node& node) {
    const Term term = check(node);
    if (term.type != Type::truth) throw faultAt(*formula_, node, "this must be a condition, such as x > 0");
    return evaluator_.select(term);
  }

 private:
  Term check(const Node& node) {
    return typeCheck(*formula_, node, [this](const Node& part) { return resolve(part); });
  }

  [[nodiscard]] Column evaluate(const Node& node, const Term& term) const {
    if (std::optional<Column> found = evaluator_.column(term)) return std::move(*found);
    throw faultAt(*formula_, node, "this gives dates beyond the calendar");
  }

  std::optional<Term> resolve(const Node& node) {
    if (node.kind == Node::Kind::name) return evaluator_.load(columnOf(node));
    const std::string& name = node.word;
    const bool hasOne = node.arguments.size() == 1;
    const auto miswritten = [&](std::string_view rest) {
      return faultAt(*formula_, node, std::format("write this as {}{}", name, rest));
    };
    if (whole_ != nullptr && isMeasure(node)) return measureOfGroup(node);
    if (name == "per") {
      if (node.arguments.size() < 2) throw miswritten("(x, key, ...), as in per(mean(fare), rider)");
      return perGroup(node);
    }
    if (name == "concat") {
      if (node.arguments.empty()) throw miswritten("(a, b, ...)");
      return joinedText(node);
    }
    if (name == "text" || name == "number") {
      if (!hasOne) throw miswritten("(x)");
      return name == "text" ? joinedText(node) : asNumber(node);
    }
    if (std::ranges::count(aggregates, name) == 0) return std::nullopt;
    if (hasOne) return aggregate(node);
    if (name == "min" || name == "max") return std::nullopt;
    throw miswritten(name == "sum" ? "(column), for its total; a + b adds columns"
                                   : "(column), for one figure of a whole column");
  }

  Term perGroup(const Node& call) {
    Table keys;
    for (const auto& key : call.arguments | std::views::drop(1)) keys.append(column(*key));
    Query grouped(whole_ != nullptr ? *whole_ : *this, groupRows(*executor_, keys, table_->rows()));
    return evaluator_.load(grouped.column(*call.arguments.front()));
  }

  Term measureOfGroup(const Node& call) {
    const auto [entry, isNew] =
        measured_.try_emplace(formula_->text.substr(call.begin, call.end - call.begin));
    if (!isNew) return entry->second;
    const std::vector<Measure> measures{whole_->measure(call)};
    groupby::checkMeasures(measures, formula_->parameter);
    const Column ofGroups = warplens::aggregate(*executor_, groups_, measures).columns.front();
    return entry->second =
               evaluator_.load(ofGroups.withValues(spreadToRows(*executor_, groups_, ofGroups.values)));
  }

  Term joinedText(const Node& call) {
    std::vector<TextPart> parts;
    for (const auto& argument : call.arguments) {
      if (argument->kind == Node::Kind::text) {
        parts.emplace_back(argument->word);
      } else {
        parts.emplace_back(column(*argument));
      }
    }
    return evaluator_.load(concatenate(*executor_, parts, table_->rows()));
  }

  Term asNumber(const Node& call) {
    const Node& argument = *call.arguments.front();
    const Term term = check(argument);
    if (term.type != Type::text) return expression::Call(*formula_, call, {term}).number(0);
    const Array numbers = toDevice(*executor_, parseNumbers(*executor_, *term.dictionary));
    return evaluator_.load({.values = decode(*executor_, evaluate(argument, term).values, numbers)});
  }

  [[nodiscard]] const Column& columnOf(const Node& name) const {
    if (const Column* column = table_->find(name.word)) return *column;
    // A condition starts with a column, but what follows may be meant as text.
    std::string hint = name.begin > 0 ? "; text goes in \"quotes\"" : "";
    for (const Column& column : table_->columns) {
      if (!inLowerCase(column.name).starts_with(inLowerCase(name.word))) continue;
      hint = std::format("; the nearest is {}", expression::quoteName(column.name));
      break;
    }
    throw faultAt(*formula_, name, std::format("there is no column \"{}\"{}", name.word, hint));
  }

  /// One figure of a whole column.
  [[nodiscard]] Term aggregate(const Node& call) const {
    const Node& name = *call.arguments.front();
    if (name.kind != Node::Kind::name || columnOf(name).kind == ColumnKind::text) {
      throw faultAt(*formula_, name, std::format("{} takes the name of a column of numbers", call.word));
    }
    const Column& column = columnOf(name);
    Term term = figureOf(column, call.word);
    term.timeZone = column.timeZone;
    return term;
  }

  [[nodiscard]] Term figureOf(const Column& column, const std::string& figure) const {
    const Type type = typeOf(column);
    const bool isExtreme = figure == "min" || figure == "max";
    if (const Summary summary = summarize(*executor_, column.values);
        isExtreme && type == Type::whole && summary.finite > 0)
      return Term::integer(figure == "min" ? summary.storedMin : summary.storedMax);
    const Spread spread = measureSpread(*executor_, column.values);
    if (isExtreme) return Term::number(figure == "min" ? spread.min : spread.max, type);
    if (figure == "sum") return Term::number(spread.sum);
    if (figure == "sd") return Term::number(spread.sampleDeviation());
    const double middle =
        figure == "mean" ? spread.mean : quantiles(*executor_, column.values, spread.count, {0.5}).front();
    return holdsTimes(column.kind) ? Term::number(middle * secondsPerUnit(column.kind), Type::time)
                                   : Term::number(middle);
  }

  const Executor* executor_;
  const Table* table_;
  const Formula* formula_;
  expression::Evaluator evaluator_;
  /// These three are set within `per`. A range names its measure twice, so each is kept by its text.
  Query* whole_ = nullptr;
  Grouping groups_;
  std::map<std::string, Term> measured_;
};

CalendarPart calendarPartOf(const Node& call) {
  if (call.word == "year") return CalendarPart::year;
  if (call.word == "month") return CalendarPart::month;
  return call.word == "weekday" ? CalendarPart::weekday : CalendarPart::none;
}

}  // namespace

Column derive(const Executor& executor, const Table& table, const Formula& formula) {
  const Node node = expression::parse(formula);
  Column column = Query(executor, table, formula).column(node);
  if (node.kind == Node::Kind::call) column.calendarPart = calendarPartOf(node);
  return column;
}

Selection selectRows(const Executor& executor, const Table& table, const Formula& formula) {
  return Query(executor, table, formula).select(expression::parse(formula));
}

Measure deriveMeasure(const Executor& executor, const Table& table, const Formula& formula) {
  return Query(executor, table, formula).measure(expression::parse(formula));
}

std::vector<std::string> tableFunctions() {
  std::vector<std::string> signatures = expression::functionSignatures();
  signatures.insert(signatures.end(), {"concat(a, b, ...)", "text(x)", "number(x)", "per(x, key, ...)"});
  for (const char* name : aggregates) signatures.push_back(std::format("{}(column)", name));
  return signatures;
}

}  // namespace warplens
