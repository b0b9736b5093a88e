#include "compute/expression/evaluator.hpp"

#include "compute/backend/loops.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/expression/brush.hpp"
#include "compute/expression/program.hpp"
#include "compute/expression/rules.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::expression {
namespace {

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

Term Evaluator::load(const Column& column) {
  const auto [input, isNew] = inputOfArray_.try_emplace(column.values.id(), static_cast<int>(inputs_.size()));
  if (isNew) inputs_.push_back(column.values);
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

std::optional<Column> Evaluator::column(const Term& term) const {
  if (term.op == Op::load && term.type == Type::text)
    return Column{.values = inputs_[term.first], .kind = ColumnKind::text, .dictionary = term.dictionary};
  if (term.type == Type::whole && needsIntegers(term)) {
    if (std::optional<Array> integers = runInIntegers(term)) return Column{.values = std::move(*integers)};
  }

  const auto values = executor_->allocate<double>(rows_);
  run(term, values.data(), nullptr);
  Column reals{.values = Array(values)};
  if (term.type == Type::real) return reals;

  const Storage storage = storageFor(term.type);
  const Summary summary = summarize(*executor_, reals.values);
  if (summary.infinite > 0 || std::max(-summary.min, summary.max) > storage.limit) {
    // As integers, whole numbers would look more exact than they are.
    return term.type == Type::whole ? std::optional(std::move(reals)) : std::nullopt;
  }
  const auto bytes = executor_->allocate<std::byte>(rows_ * sizeOf(storage.type));
  const auto validBits = executor_->allocate<std::uint8_t>(divideUp(rows_, 8));
  forEach(*executor_, validBits.size(),
          StoreAsIntegers{values.data(), rows_, storage.ticksPerUnit, storage.type, bytes.data(),
                          validBits.data()});
  return Column{.values = Array(storage.type, bytes, summary.missing > 0 ? validBits : Buffer<std::uint8_t>(),
                                {.slope = 1 / storage.ticksPerUnit}),
                .kind = storage.kind,
                .dictionary = term.dictionary,
                .timeZone = term.type == Type::time ? term.timeZone : ""};
}

Selection Evaluator::select(const Term& condition) const {
  const auto words = executor_->allocate<std::uint64_t>(batchesOf(rows_));
  if (!selectBrushed(*executor_, condition, inputs_, words)) run(condition, nullptr, words.data());
  return {words.as<std::uint8_t>().first(rows_),
          executor_->shards().sum(countOnes(executor_->alone(), words))};
}

void Evaluator::run(const Term& term, double* values, std::uint64_t* flags) const {
  executor_->checkStop();
  if (rows_ == 0) return;
  const Program program(*executor_, term);
  const Buffer<ArrayView> inputs = uploadInputs();
  const Evaluation work{program.view(), inputs.data(), rows_, firstRow_, values, flags};
  if (needsIntegers(term)) {
    reduce(executor_->alone(), batchesOf(rows_), EvaluateIntegers{work});
  } else if (executor_->onGpu()) {
    cuda::forEach(*executor_, divideUp(rows_, gpuLanes), EvaluateLanes<gpuLanes>{work}, gpuLanes);
  } else {
    cpu::forChunks(*executor_, divideUp(rows_, cpuLanes), cpu::chunkSize / cpuLanes,
                   [&](Index begin, Index end) { cpu::runChunk(EvaluateLanes<cpuLanes>{work}, begin, end); });
  }
}

std::optional<Array> Evaluator::runInIntegers(const Term& term) const {
  const Program program(*executor_, term);
  const Buffer<ArrayView> inputs = uploadInputs();
  const auto integers = executor_->allocate<std::uint64_t>(rows_);
  const auto validBits = executor_->allocate<std::uint8_t>(batchesOf(rows_));
  const auto found =
      reduce(*executor_, validBits.size(),
             EvaluateIntegers{{program.view(), inputs.data(), rows_, firstRow_, nullptr, nullptr},
                              integers.data(),
                              validBits.data()});
  if (!found.fitsSigned && !found.fitsUnsigned) return std::nullopt;
  return Array(found.fitsSigned ? ScalarType::int64 : ScalarType::uint64, integers.as<std::byte>(),
               found.hasMissing ? validBits : Buffer<std::uint8_t>());
}

Buffer<ArrayView> Evaluator::uploadInputs() const {
  std::vector<ArrayView> views(inputs_.size());
  std::ranges::transform(inputs_, views.begin(), &Array::view);
  return executor_->upload(views);
}

}  // namespace warplens::expression
