// Where data comes from: a file, or a generator.
#pragma once

#include "app/engine/runtime/late_executor.hpp"
#include "app/io/reading.hpp"
#include "app/model/node.hpp"

namespace warplens::engine {

/// The parameters are validated values of model::generatorFields.
Dataset generate(const Executor& executor, const model::Json& options);

/// Reads a file or pasted cells, or generates data, onto the device. The first columns are there too.
io::Contents readSource(LateExecutor& late, const model::Node& source,
                        const io::FirstColumnsSink& showFirstColumns = {});

}  // namespace warplens::engine
