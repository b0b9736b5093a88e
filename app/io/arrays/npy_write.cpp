#include "app/io/arrays/npy.hpp"
#include "app/io/funnel.hpp"
#include "app/io/stream.hpp"
#include "app/io/volumes/rescaled.hpp"
#include "base/error.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::io {
namespace {

std::string codeOf(ScalarType type) {
  return std::format("<{}{}", nameOf(type).front(), sizeOf(type));
}

void writeHeader(arrow::io::OutputStream& output, const std::string& typeCode, bool fortranOrder,
                 const std::string& shape) {
  std::string dictionary = std::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}", typeCode,
                                       fortranOrder ? "True" : "False", shape);
  constexpr std::size_t dataOffset = 128;
  constexpr std::size_t length = dataOffset - npyMagic.size() - 4;
  dictionary.resize(length - 1, ' ');
  const std::string versionAndLength{1, 0, static_cast<char>(length), 0};
  orThrow(output.Write(std::format("{}{}{}\n", npyMagic, versionAndLength, dictionary)));
}

void writeVolume(const Executor& executor, arrow::io::OutputStream& output, const Volume& volume) {
  const Array values = withRescaleApplied(executor, volume.values);
  writeHeader(output, codeOf(values.type()), false,
              std::format("{}, {}, {}", volume.shape[2], volume.shape[1], volume.shape[0]));
  writeNumbers(executor, output, values);
}

void writeAsFloat64(const Executor& executor, arrow::io::OutputStream& output, const Column& column) {
  constexpr Index rowsPerStep = 1 << 22;
  funnelPages(executor, {{column}}, rowsPerStep, [&](const Table& batch, Index /*firstRow*/) {
    const ArrayView stored = batch.columns.front().values.view();
    std::vector<double> values(stored.size);
    for (Index i = 0; i < stored.size; ++i) {
      values[i] = stored.value(i);
      if (!isFloat(stored.type) && stored.isValid(i) && static_cast<Int128>(values[i]) != stored.integer(i)) {
        throw Error(std::format("column \"{}\" has integers that float64 would round; write Parquet or CSV",
                                column.name));
      }
    }
    orThrow(output.Write(values.data(), stored.size * Index{sizeof(double)}));
  });
}

/// An array may keep its validity bits although no row is missing any more.
bool hasGaps(const Executor& executor, const Array& array) {
  if (!array.hasValidBits()) return false;
  const std::vector<std::uint8_t> bits = executor.download(array.validBits());
  const ArrayView view{.validBits = bits.data()};
  return !std::ranges::all_of(std::views::iota(Index{0}, array.size()),
                              [&](Index row) { return view.isValid(row); });
}

// A column after another, as they are in memory: Fortran order, unless the table is to be turned back.
void writeTable(const Executor& executor, arrow::io::OutputStream& output, const Table& table) {
  const Column& first = table.columns.front();
  bool uniform = true;
  for (const Column& column : table.columns) {
    if (column.kind != ColumnKind::number && column.kind != ColumnKind::boolean) {
      throw Error(std::format("a NumPy array holds only numbers, and column \"{}\" is of type {}",
                              column.name, column.typeName()));
    }
    uniform &= column.typeName() == first.typeName() && !hasGaps(executor, column.values);
  }
  uniform = executor.shards().all(uniform);
  const Index rows = totalRows(executor, table);
  const std::string ownCode = first.kind == ColumnKind::boolean ? "|b1" : codeOf(first.values.type());
  const Index columns = std::ssize(table.columns);
  writeHeader(output, uniform ? ownCode : codeOf(ScalarType::float64), !table.transposed,
              std::format("{}, {}", table.transposed ? columns : rows, table.transposed ? rows : columns));
  for (const Column& column : table.columns) {
    if (uniform) {
      writeNumbers(executor, output, column.values);
    } else {
      writeAsFloat64(executor, output, column);
    }
  }
}

}  // namespace

void writeNpy(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  const auto output = openOutput(executor, path);
  if (const auto* table = std::get_if<Table>(&data)) {
    writeTable(executor, *output, *table);
  } else {
    writeVolume(executor, *output, std::get<Volume>(data));
  }
  orThrow(output->Close());
}

}  // namespace warplens::io
