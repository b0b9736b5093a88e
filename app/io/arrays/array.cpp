#include "app/io/arrays/array.hpp"

#include <atomic>
#include <format>
#include <ranges>

#include "app/io/stream.hpp"
#include "app/io/tables/columns.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/core/host_memory.hpp"

namespace warplens::io {
namespace {

void doubtWidth(Reading& reading, Index rows, Index columns) {
  const bool transposed = reading.options.transpose;
  if (columns > maxColumns) {
    throw ParameterError("transpose",
                         std::format("the table would have {}, and the limit is {}; if its rows are meant as "
                                     "columns, {} it",
                                     formatCount(columns, "column"), formatCount(maxColumns),
                                     transposed ? "do not transpose" : "transpose"));
  }
  constexpr Index manyColumns = 200;
  if (transposed || columns <= std::max(manyColumns, rows)) return;
  reading.notes.push_back(
      {std::format("it has {} and only {}; if its rows are meant as columns, transpose it",
                   formatCount(columns, "column"), formatCount(rows, "row")),
       "transpose"});
}

/// Nothing unless each column lies in one piece, and they are too large to copy.
std::vector<Array> mapColumns(const Matrix& matrix, bool linesAreRows, std::span<const WantedColumn> wanted,
                              Range rows) {
  const Index width = sizeOf(matrix.type);
  if (matrix.bare == nullptr || (linesAreRows && matrix.length > 1) ||
      !crowdsHostMemory(rows.size() * width * std::ssize(wanted)))
    return {};
  const auto whole = matrix.bare->mapIfLarge(0, matrix.lines * matrix.length * width);
  if (!whole) return {};
  std::vector<Array> columns;
  for (const WantedColumn& column : wanted) {
    columns.emplace_back(matrix.type, whole->part((column.position * matrix.length + rows.begin) * width,
                                                  rows.size() * width));
  }
  return columns;
}

template <class T>
std::vector<Array> fetchColumns(const Executor& executor, const Matrix& matrix, bool linesAreRows,
                                std::span<const WantedColumn> wanted, Range own) {
  const Index rows = own.size();
  std::vector<Buffer<T>> columns(wanted.size());
  for (Buffer<T>& column : columns)
    column = matrix.bare != nullptr ? roomForInput(rows * Index{sizeof(T)}).as<T>() : hostBuffer<T>(rows);
  const auto fetchRowsOfAll = [&](Index begin, Index end) {
    const auto block = hostBuffer<T>((end - begin) * matrix.length);
    matrix.read(own.begin + begin, end - begin, 0, matrix.length, block.template as<std::byte>().data());
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const T* from = block.data() + wanted[i].position;
      for (Index row = begin; row < end; ++row) columns[i].data()[row] = from[(row - begin) * matrix.length];
    }
  };
  const auto fetchEachColumn = [&](Index begin, Index end) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      matrix.read(wanted[i].position, 1, own.begin + begin, end - begin,
                  reinterpret_cast<std::byte*>(columns[i].data() + begin));
    }
  };

  const Index rowBytes = Index{sizeof(T)} * (linesAreRows ? matrix.length : std::ssize(wanted));
  std::atomic<Index> done = 0;
  cpu::forChunks(executor, rows, std::max<Index>(1024, bytesPerThread() / rowBytes),
                 [&](Index begin, Index end) {
                   executor.report("Reading", done.fetch_add(end - begin), rows);
                   linesAreRows ? fetchRowsOfAll(begin, end) : fetchEachColumn(begin, end);
                 });
  return std::vector<Array>(columns.begin(), columns.end());
}

}  // namespace

std::vector<Dimension> dimensionsOfArray(std::span<const Index> sizes, const ReadOptions& options) {
  std::vector<Dimension> dimensions;
  const bool isTold = sizes.size() == 4 && options.channel.has_value() != options.frame.has_value();
  const bool hasChannels = isTold ? options.channel.has_value() : sizes.size() > 3 && sizes.back() <= 4;
  for (int axis = hasChannels ? -1 : 0; const Index size : std::views::reverse(sizes)) {
    const Axis other = axis < 0 ? Axis::channel : Axis::frame;
    dimensions.push_back({axis >= 0 && axis < 3 ? static_cast<Axis>(axis) : other, size});
    ++axis;
  }
  return dimensions;
}

std::optional<Scan> scanOfNamedAxes(std::span<const Index> sizes, std::string_view axes) {
  const auto isSpace = [](char letter) { return letter != 'c' && letter != 't'; };
  const Index spatial = std::ranges::count_if(axes, isSpace);
  if (axes.size() != sizes.size() || spatial < 2 || spatial > 3) return std::nullopt;
  Scan scan;
  // A stack is often saved along time.
  const bool timeIsZ = spatial == 2 && axes.starts_with('t');
  if (timeIsZ) scan.takenAsSlices = "times";
  int next = 0;
  for (std::size_t i = sizes.size(); i-- > 0;) {
    const Axis other = axes[i] == 'c' ? Axis::channel : Axis::frame;
    scan.dimensions.push_back(
        {isSpace(axes[i]) || (timeIsZ && i == 0) ? static_cast<Axis>(next++) : other, sizes[i]});
  }
  if (next == 2) scan.dimensions.push_back({Axis::z, 1});
  return scan;
}

Table takeColumns(Reading& reading, const Matrix& matrix) {
  if (matrix.lines == 0 || matrix.length == 0) throw Error("the array is empty");
  if (matrix.canTranspose) reading.heed({"transpose"});
  const bool transposed = matrix.canTranspose && reading.options.transpose;
  const bool linesAreRows = matrix.linesAreRows != transposed;
  const Index allRows = linesAreRows ? matrix.lines : matrix.length;
  const Index width = linesAreRows ? matrix.length : matrix.lines;
  doubtWidth(reading, allRows, width);

  const std::vector<WantedColumn> wanted = chooseColumns(reading, std::vector<std::string>(width));
  const Range rows = reading.rowsToRead(allRows);
  if (matrix.bare == nullptr)
    requireHostMemory(checkedProduct(std::array{rows.size(), std::ssize(wanted), sizeOf(matrix.type)}));
  std::vector<Array> arrays = mapColumns(matrix, linesAreRows, wanted, rows);
  if (arrays.empty()) {
    arrays = visitScalar(matrix.type, [&]<class T>(T) {
      return fetchColumns<T>(reading.executor, matrix, linesAreRows, wanted, rows);
    });
  }

  Table table{.transposed = transposed};
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    table.columns.push_back({wanted[i].name, matrix.holdsHalves ? widenHalves(arrays[i]) : arrays[i],
                             matrix.holdsTruths ? ColumnKind::boolean : ColumnKind::number});
  }
  return table;
}

}  // namespace warplens::io
