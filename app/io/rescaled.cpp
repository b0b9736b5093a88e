#include "app/io/rescaled.hpp"

#include "compute/backend/cpu.hpp"
#include "compute/backend/transfer.hpp"

namespace warplens::io {

Array withRescaleApplied(const Executor& executor, const Array& array) {
  if (array.rescale() == Rescale{}) return array;
  const Array onHost = toHost(executor, array);
  const auto values = hostBuffer<double>(array.size());
  cpu::forChunks(executor, values.size(), cpu::chunkSize,
                 [&, stored = onHost.view()](Index begin, Index end) {
                   for (Index i = begin; i < end; ++i) values.data()[i] = stored.value(i);
                 });
  return Array(values);
}

}  // namespace warplens::io
