// Where data comes from: a file, or a generator.
#pragma once

#include "app/io/reading.hpp"
#include "app/model/node.hpp"

namespace warplens::engine {

/// The parameters are validated values of model::generatorFields.
Dataset generate(const Executor& executor, const model::Json& options);

/// Reads a file or pasted cells, or generates data, onto the executor's device.
io::Contents readSource(const Executor& executor, const model::Node& source);

}  // namespace warplens::engine
