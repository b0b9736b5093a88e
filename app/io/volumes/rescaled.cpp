#include "app/io/volumes/rescaled.hpp"

#include "compute/backend/cpu.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::io {
namespace {

ScalarType typeOfTrueValues(const Shards& shards, const Array& onHost, ScalarType otherwise) {
  const auto [slope, intercept] = onHost.rescale();
  const bool areWhole =
      !isFloat(onHost.type()) && slope == std::trunc(slope) && intercept == std::trunc(intercept);
  if (!areWhole && otherwise == ScalarType::float64) return otherwise;
  const Summary summary = summarize(Executor(Device::cpu).across(shards), onHost);
  if (std::max(-summary.min, summary.max) > std::numeric_limits<float>::max()) return ScalarType::float64;
  if (!areWhole) return otherwise;
  if (summary.min >= -0x1p15 && summary.max < 0x1p15) return ScalarType::int16;
  return summary.min >= -0x1p31 && summary.max < 0x1p31 ? ScalarType::int32 : otherwise;
}

}  // namespace

Array withRescaleApplied(const Executor& executor, const Array& array, ScalarType otherwise) {
  if (array.rescale() == Rescale{}) return array;
  const Array onHost = toHost(executor, array);
  return Executor(Device::cpu)
      .makeArray(typeOfTrueValues(executor.shards(), onHost, otherwise), array.size(), {},
                 [&](ArrayWriter values) {
                   cpu::forChunks(executor, array.size(), cpu::chunkSize,
                                  [&, stored = onHost.view()](Index begin, Index end) {
                                    for (Index i = begin; i < end; ++i) values.set(i, stored.value(i));
                                  });
                 });
}

}  // namespace warplens::io
