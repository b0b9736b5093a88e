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

io::Contents readSource(LateExecutor& late, const model::Node& source,
                        const io::FirstColumnsSink& showFirstColumns) {
  if (source.path.empty() && !source.cells)
    return {generate(late.device(), model::validate(model::generatorFields(), source.parameters))};
  io::ReadOptions options = model::toReadOptions(model::validate(model::fileFields(), source.parameters));
  options.neededColumns.insert(source.neededColumns.begin(), source.neededColumns.end());

  Table first;
  const io::FirstColumnsSink uploadFirst = [&](Table onHost, Index columnsToCome) {
    first = std::get<Table>(toDevice(late.device(), std::move(onHost)));
    showFirstColumns(first, columnsToCome);
  };
  io::Contents contents = source.path.empty() ? readCells(late.host(), *source.cells, options)
                                              : io::readFile(late.host(), source.path, options,
                                                             showFirstColumns ? uploadFirst : nullptr);
  for (const Column& uploaded : first.columns)
    *std::ranges::find(std::get<Table>(contents.data).columns, uploaded.name, &Column::name) = uploaded;
  contents.data = toDevice(late.device(), std::move(contents.data));
  return contents;
}

}  // namespace warplens::engine
