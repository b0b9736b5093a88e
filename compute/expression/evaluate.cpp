#include "compute/expression/evaluate.hpp"

#include <format>
#include <map>

#include "base/expression/tokens.hpp"
#include "base/words.hpp"
#include "compute/backend/loops.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/expression/program.hpp"
#include "compute/expression/rules.hpp"
#include "compute/summary/quantiles.hpp"
#include "compute/summary/spread.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

using expression::Formula;
using expression::Node;
using expression::Op;
using expression::Term;
using expression::Type;

constexpr std::array aggregates{"mean", "sd", "median", "sum", "min", "max"};

Type typeOf(const Column& column) {
  switch (column.kind) {
    case ColumnKind::boolean: return Type::truth;
    case ColumnKind::date: return Type::date;
    case ColumnKind::timestamp: return Type::time;
    case ColumnKind::text: return Type::text;
    case ColumnKind::number: break;
  }
  return column.values.holdsPlainIntegers() ? Type::whole : Type::real;
}

/// A formula, type-checked against a table.
class Query {
 public:
  Query(const Executor& executor, const Table& table, const Formula& formula)
      : executor_(&executor), table_(&table), formula_(&formula), node_(expression::parse(formula)) {
    term_ = typeCheck(formula, node_, [this](const Node& node) { return resolve(node); });
  }

  [[nodiscard]] const Node& node() const { return node_; }
  [[nodiscard]] Term& term() { return term_; }

  void select(const Buffer<std::uint64_t>& flags) const {
    if (expression::SelectBox box{.flags = flags.data()}; addSides(term_, box)) {
      forEach(*executor_, flags.size(), box, batchSize);
    } else {
      run(nullptr, flags.data());
    }
  }

  void run(double* values, std::uint64_t* flags) const {
    using expression::cpuLanes;
    using expression::gpuLanes;
    executor_->checkStop();
    if (table_->rows() == 0) return;
    const expression::Program program(*executor_, term_);
    const Buffer<ArrayView> inputs = executor_->upload(inputs_);
    const expression::Evaluation work{program.view(), inputs.data(), table_->rows(), values, flags};
    if (needsIntegers(term_)) {
      reduce(*executor_, batchesOf(work.rows), expression::EvaluateIntegers{work});
    } else if (executor_->onGpu()) {
      cuda::forEach(*executor_, divideUp(work.rows, gpuLanes), expression::EvaluateLanes<gpuLanes>{work},
                    gpuLanes);
    } else {
      cpu::forChunks(*executor_, divideUp(work.rows, cpuLanes), cpu::chunkSize / cpuLanes,
                     [&](Index begin, Index end) {
                       cpu::runChunk(expression::EvaluateLanes<cpuLanes>{work}, begin, end);
                     });
    }
  }

  /// Gives every digit of a whole term, or nothing if neither int64 nor uint64 holds all of its values.
  [[nodiscard]] std::optional<Array> runInIntegers() const {
    const Index rows = table_->rows();
    const expression::Program program(*executor_, term_);
    const Buffer<ArrayView> inputs = executor_->upload(inputs_);
    const auto integers = executor_->allocate<std::uint64_t>(rows);
    const auto validBits = executor_->allocate<std::uint8_t>(batchesOf(rows));
    const auto found = reduce(
        *executor_, validBits.size(),
        expression::EvaluateIntegers{
            {program.view(), inputs.data(), rows, nullptr, nullptr}, integers.data(), validBits.data()});
    if (!found.fitsSigned && !found.fitsUnsigned) return std::nullopt;
    return Array(found.fitsSigned ? ScalarType::int64 : ScalarType::uint64, integers.as<std::byte>(),
                 found.hasMissing ? validBits : Buffer<std::uint8_t>());
  }

 private:
  /// False unless the term is a few ranges, joined by "and".
  bool addSides(const Term& term, expression::SelectBox& box) const {
    if (const std::optional<Term> range = expression::asBetween(term)) {
      if (box.count == expression::SelectBox::mostSides) return false;
      box.sides[box.count++] = {inputs_[range->arguments[0].first], range->table[0], range->table[1]};
      return true;
    }
    return term.op == Op::logicalAnd && addSides(term.arguments[0], box) && addSides(term.arguments[1], box);
  }

  std::optional<Term> resolve(const Node& node) {
    if (node.kind == Node::Kind::name) return load(columnOf(node));
    if (node.arguments.size() == 1 && std::ranges::count(aggregates, node.word) > 0) return aggregate(node);
    return std::nullopt;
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

  Term load(const Column& column) {
    const auto [input, isNew] =
        inputOfArray_.try_emplace(column.values.id(), static_cast<int>(inputs_.size()));
    if (isNew) inputs_.push_back(column.values.view());
    Term term{.op = Op::load,
              .type = typeOf(column),
              .first = input->second,
              .dictionary = column.dictionary,
              .timeZone = column.timeZone,
              .stored = column.values.type(),
              .rescale = column.values.rescale()};
    if (term.type == Type::whole) {
      const Summary summary = summarize(*executor_, column.values);
      term.magnitude = summary.finite > 0 ? std::max(-summary.min, summary.max) : 0;
    }
    return term;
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
  Node node_;
  std::vector<ArrayView> inputs_;
  std::map<std::uint64_t, int> inputOfArray_;
  Term term_;
};

/// How the values of a type are kept in a column, if none is larger than `limit`.
struct Storage {
  ColumnKind kind = ColumnKind::number;
  ScalarType type = ScalarType::int64;
  double limit = 0x1p53 - 1;
  double ticksPerUnit = 1;
};

Storage storageFor(Type type) {
  switch (type) {
    case Type::truth: return {ColumnKind::boolean, ScalarType::uint8};
    case Type::text: return {ColumnKind::text, ScalarType::int32};
    case Type::date: return {ColumnKind::date, ScalarType::int32, 1e7};
    case Type::time: return {ColumnKind::timestamp, ScalarType::int64, 1e7 * secondsPerDay, 1e6};
    default: return {};
  }
}

}  // namespace

Column derive(const Executor& executor, const Table& table, const Formula& formula) {
  Query query(executor, table, formula);
  if (query.node().kind == Node::Kind::name) return *table.find(query.node().word);
  if (query.term().type == Type::whole && needsIntegers(query.term())) {
    if (std::optional<Array> integers = query.runInIntegers()) return {.values = std::move(*integers)};
  }

  const Index rows = table.rows();
  const auto values = executor.allocate<double>(rows);
  query.run(values.data(), nullptr);
  const Array reals(values);
  const Type type = query.term().type;
  if (type == Type::real) return {.values = reals};

  const Storage storage = storageFor(type);
  const Summary summary = summarize(executor, reals);
  if (summary.infinite > 0 || std::max(-summary.min, summary.max) > storage.limit) {
    if (type == Type::whole)
      return {.values = reals};  // As integers they would look more exact than they are.
    throw faultAt(formula, query.node(), "this gives dates beyond the calendar");
  }
  const auto bytes = executor.allocate<std::byte>(rows * sizeOf(storage.type));
  const auto validBits = executor.allocate<std::uint8_t>(divideUp(rows, 8));
  forEach(executor, validBits.size(),
          expression::StoreAsIntegers{values.data(), rows, storage.ticksPerUnit, storage.type, bytes.data(),
                                      validBits.data()});
  return {.values = Array(storage.type, bytes, summary.missing > 0 ? validBits : Buffer<std::uint8_t>(),
                          {.slope = 1 / storage.ticksPerUnit}),
          .kind = storage.kind,
          .dictionary = query.term().dictionary,
          .timeZone = type == Type::time ? query.term().timeZone : ""};
}

Selection selectRows(const Executor& executor, const Table& table, const Formula& formula) {
  Query query(executor, table, formula);
  if (query.term().type != Type::truth) {
    throw faultAt(formula, query.node(), "this must be a condition, such as x > 0");
  }
  const auto words = executor.allocate<std::uint64_t>(batchesOf(table.rows()));
  query.select(words);
  return {words.as<std::uint8_t>().first(table.rows()), countOnes(executor, words)};
}

std::vector<std::string> tableFunctions() {
  std::vector<std::string> signatures = expression::functionSignatures();
  for (const char* name : aggregates) signatures.push_back(std::format("{}(column)", name));
  return signatures;
}

}  // namespace warplens
