#include "app/engine/sources/sources.hpp"
#include "app/io/files.hpp"
#include "app/model/source_fields.hpp"
#include "base/error.hpp"
#include "compute/backend/transfer.hpp"

namespace warplens::engine {
namespace {

/// The readers take only files.
io::Contents readCells(const Executor& executor, const std::string& cells, const io::ReadOptions& options) {
  std::string folder = std::filesystem::temp_directory_path() / "warplens-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw Error("cannot make a folder such as " + folder);
  const std::shared_ptr<void> remover(nullptr, [&](void* /*none*/) {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  });
  io::writeText(folder + "/Pasted cells", cells);
  return io::readFile(executor, folder + "/Pasted cells", options);
}

}  // namespace

io::Contents readSource(const Executor& executor, const model::Node& source) {
  if (source.path.empty() && !source.cells)
    return {generate(executor, model::validate(model::generatorFields(), source.parameters))};
  const io::ReadOptions options =
      model::toReadOptions(model::validate(model::fileFields(), source.parameters));
  io::Contents contents = source.path.empty() ? readCells(executor, *source.cells, options)
                                              : io::readFile(executor, source.path, options);
  contents.data = toDevice(executor, std::move(contents.data));
  return contents;
}

}  // namespace warplens::engine
