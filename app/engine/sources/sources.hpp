// Where data comes from: a file, or a generator.
#pragma once

#include "app/engine/runtime/late_executor.hpp"
#include "app/io/basics/replace_file.hpp"
#include "app/io/reading.hpp"
#include "app/model/node.hpp"

namespace warplens::engine {

/// The readers take only files, so pasted cells are one for as long as this lives.
class CellsFile {
 public:
  explicit CellsFile(const std::string& cells);

  [[nodiscard]] std::filesystem::path path() const { return folder_.path() / "Pasted cells"; }

 private:
  io::PartFile folder_;
};

/// The parameters are validated values of model::generatorFields.
Dataset generate(const Executor& executor, const model::Json& options);

/// Reads a file or pasted cells, or generates data, onto the device. The first columns are there too.
io::Contents readSource(LateExecutor& late, const model::Node& source,
                        const io::FirstColumnsSink& showFirstColumns = {});

}  // namespace warplens::engine
