#include "app/engine/sources/sources.hpp"
#include "app/io/files.hpp"
#include "app/model/source_fields.hpp"
#include "base/error.hpp"
#include "compute/backend/transfer.hpp"

namespace warplens::engine {
namespace {

io::Contents readCells(const Executor& executor, const std::string& cells, const io::ReadOptions& options) {
  const CellsFile file(cells);
  // The user has never heard of the file's folder. Each rank has its own, and the error may be that of any.
  const auto folders = executor.shards().allGather((file.path().parent_path() / "").string());
  const auto withoutFolder = [&](std::string_view message) {
    const auto folder =
        std::ranges::find_if(folders, [&](const std::string& one) { return message.starts_with(one); });
    return std::string(message.substr(folder != folders.end() ? folder->size() : 0));
  };
  try {
    return io::readFile(executor, file.path(), options);
  } catch (const ParameterError& error) {
    throw ParameterError(error.parameter(), withoutFolder(error.what()));
  } catch (const Error& error) {
    throw Error(withoutFolder(error.what()));
  }
}

}  // namespace

CellsFile::CellsFile(const std::string& cells) : folder_(io::makePrivateFolder("warplens-cells-")) {
  io::writeText(path(), cells);
}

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
  io::Contents contents = source.cells ? readCells(late.host(), *source.cells, options)
                                       : io::readFile(late.host(), source.path, options,
                                                      showFirstColumns ? uploadFirst : nullptr);
  for (const Column& uploaded : first.columns)
    *std::ranges::find(std::get<Table>(contents.data).columns, uploaded.name, &Column::name) = uploaded;
  contents.data = toDevice(late.device(), std::move(contents.data));
  return contents;
}

}  // namespace warplens::engine
