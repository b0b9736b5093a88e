#include "compute/codes/codes.hpp"

#include <utility>

#include "base/error.hpp"
#include "compute/backend/loops.hpp"
#include "compute/codes/rules.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/order.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

Factorized allocateCodes(const Executor& executor, Index rows, Index distinct) {
  if (!std::in_range<std::int32_t>(distinct)) throw Error("a column has too many distinct values");
  return {executor.allocate<std::int32_t>(rows), executor.allocate<Index>(distinct)};
}

Factorized factorizeByTable(const Executor& executor, const SortKeys& keys) {
  const Index rows = keys.values.size;
  const auto firstOfKey = executor.filled<std::uint64_t>(static_cast<Index>(keys.span) + 1, 0xFF);
  forEach(executor, rows, coding::FindFirstRows{keys, firstOfKey.data()});
  const auto codeOfKey = executor.allocate<Index>(firstOfKey.size());
  forEach(executor, codeOfKey.size(), coding::MarkUsedKeys{firstOfKey.data(), codeOfKey.data()});
  Factorized result = allocateCodes(executor, rows, exclusiveSum(executor, codeOfKey));
  forEach(executor, rows,
          coding::CodeByKey{keys, firstOfKey.data(), codeOfKey.data(), result.codes.data(),
                            result.firstRows.data()});
  return result;
}

Factorized factorizeBySorting(const Executor& executor, const Array& values, Index present) {
  const Buffer<Index> order = sortedRows(executor.alone(), values, false);
  const Array sorted = gather(executor, values, order);
  const auto codeOfPlace = executor.allocate<Index>(present);
  forEach(executor, present, coding::MarkRunEnds{{sorted.view()}, present, codeOfPlace.data()});
  Factorized result = allocateCodes(executor, values.size(), exclusiveSum(executor, codeOfPlace));
  forEach(executor, values.size(),
          coding::CodeByOrder{order.data(), codeOfPlace.data(), present, result.codes.data(),
                              result.firstRows.data()});
  return result;
}

Array pairCodes(const Executor& executor, const Factorized& first, const Factorized& second) {
  const auto pairs = executor.allocate<Index>(first.codes.size());
  const auto validBits = executor.allocate<std::uint8_t>(batchesOf(pairs.size()));
  forEach(executor, validBits.size(),
          coding::PairCodes{first.codes.data(), second.codes.data(), second.firstRows.size(), pairs.size(),
                            pairs.data(), validBits.data()},
          batchSize);
  return Array(pairs, validBits);
}

}  // namespace

Factorized factorize(const Executor& executor, const Array& values) {
  const Summary summary = summarize(executor.alone(), values);
  const Index present = values.size() - summary.missing;
  if (present == 0) return {executor.filled<std::int32_t>(values.size(), 0xFF), executor.allocate<Index>(0)};
  const SortKeys keys = SortKeys::of(values, summary);
  // A table of every possible key spares the sort, if it is no longer than the column.
  return std::cmp_less(keys.span, values.size()) ? factorizeByTable(executor, keys)
                                                 : factorizeBySorting(executor, values, present);
}

Factorized factorize(const Executor& executor, const std::vector<Array>& parts) {
  Factorized joined = factorize(executor, parts.front());
  for (const Array& part : std::span(parts).subspan(1))
    joined = factorize(executor, pairCodes(executor, joined, factorize(executor, part)));
  return joined;
}

Array decode(const Executor& executor, const Array& codes, const Array& entries) {
  const auto values = executor.allocate<std::byte>(codes.size() * sizeOf(entries.type()));
  const auto validBits = executor.allocate<std::uint8_t>(batchesOf(codes.size()));
  forEach(executor, validBits.size(),
          coding::Decode{codes.view(), entries.view(), values.data(), validBits.data()}, batchSize);
  return {entries.type(), values, isFloat(entries.type()) ? Buffer<std::uint8_t>() : validBits,
          entries.rescale()};
}

}  // namespace warplens
