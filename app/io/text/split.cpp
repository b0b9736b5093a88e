#include "app/io/text/split.hpp"

#include <arrow/array/builder_primitive.h>
#include <arrow/chunked_array.h>
#include <arrow/compute/cast.h>
#include <arrow/csv/parser.h>

#include <atomic>
#include <ranges>

#include "app/io/stream.hpp"
#include "app/io/tables/arrow_table.hpp"
#include "app/io/text/blocks.hpp"
#include "app/io/text/decode.hpp"
#include "app/io/text/pieces.hpp"
#include "app/io/text/slabs.hpp"
#include "base/error.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/text/text_pool.hpp"

namespace warplens::io {
namespace {

/// Of one column, in order.
using Pieces = std::vector<Piece>;

/// What the blocks have of one column.
struct SplitColumn {
  Pieces pieces;
  std::atomic<bool> isText = false;
  Slabs slabs;
  /// The first block that has text decides whether there is a pool.
  std::once_flag decided;
  std::unique_ptr<TextPool> pool;
};

struct Pass {
  std::vector<SplitColumn> columns;
  Index raggedRows = 0;
};

std::shared_ptr<arrow::Array> booleanArrayOf(const std::vector<std::uint8_t>& flags) {
  arrow::BooleanBuilder builder;
  orThrow(builder.AppendValues(flags));
  return orThrow(builder.Finish());
}

/// One pass over a text.
class Splitter {
 public:
  Splitter(const Executor& executor, const TextSource& source, const Notation& notation,
           const std::vector<bool>& asText, BlockReader::Cutting cutting)
      : executor_(&executor),
        reader_(executor, source, cutting),
        notation_(&notation),
        columns_(asText.size()) {
    for (std::size_t i = 0; i < asText.size(); ++i) columns_[i].isText = asText[i];
  }

  Pass run() {
    cpu::forChunks(*executor_, cpu::threadCount(), 1, [this](Index /*begin*/, Index /*end*/) {
      try {
        while (const auto block = reader_.next()) split(*block);
      } catch (...) {
        reader_.close();
        throw;
      }
    });
    return {std::move(columns_), reader_.raggedRows()};
  }

 private:
  void split(const BlockReader::Block& block) {
    const std::string_view text(*block.text);
    if (!isText(text)) throw Error("it is not UTF-8 text");
    const auto width = static_cast<int>(columns_.size());
    arrow::csv::BlockParser parser(reader_.options(), width, -1, std::numeric_limits<int>::max());
    std::uint32_t parsed = 0;
    orThrow(block.isLast ? parser.ParseFinal(text, &parsed) : parser.Parse(text, &parsed));
    if (parsed != text.size()) throw Error("its rows cannot be told apart");

    Pieces pieces;
    std::vector<std::string_view> cells(parser.num_rows());
    std::vector<std::uint8_t> quoted(cells.size());
    for (int column = 0; column < width; ++column) {
      auto keep = [&, row = std::size_t{0}](const std::uint8_t* bytes, std::uint32_t size,
                                            bool isQuoted) mutable {
        quoted[row] = isQuoted ? 1 : 0;
        cells[row++] = {reinterpret_cast<const char*>(bytes), size};
        return arrow::Status::OK();
      };
      orThrow(parser.VisitColumn(column, keep));
      pieces.push_back(pieceOf(columns_[column], cells, quoted));
    }
    const std::scoped_lock lock(mutex_);
    for (int column = 0; column < width; ++column) {
      Pieces& all = columns_[column].pieces;
      all.resize(std::max(std::ssize(all), block.number + 1));
      all[block.number] = std::move(pieces[column]);
    }
  }

  Piece pieceOf(SplitColumn& column, std::span<const std::string_view> cells,
                const std::vector<std::uint8_t>& quoted) const {
    Piece piece = column.isText ? Piece() : Piece::convert(cells, *notation_);
    if (piece.numbers) piece.numbers = column.slabs.keep(*piece.numbers);
    if (piece.hasValue()) return piece;
    if (!piece.numbers) column.isText = true;
    piece.quoted = booleanArrayOf(quoted);
    std::call_once(column.decided, [&] {
      if (startsWithWord(cells, *notation_)) column.pool = std::make_unique<TextPool>();
    });
    if (!column.pool) {
      piece.texts = stringArrayOf(cells);
      return piece;
    }
    std::vector<std::int32_t> tickets(cells.size());
    column.pool->add(cells, tickets.data());
    piece.texts = column.slabs.keep(arrow::Int32Array(std::ssize(tickets), arrow::Buffer::Wrap(tickets)));
    return piece;
  }

  const Executor* executor_;
  BlockReader reader_;
  const Notation* notation_;
  std::mutex mutex_;
  std::vector<SplitColumn> columns_;
};

Pass splitOnce(const Executor& executor, TextSource& source, const Notation& notation,
               const std::vector<bool>& asText) {
  using enum BlockReader::Cutting;
  for (BlockReader::Cutting cutting = atAnyLineBreak;; cutting = outsideQuotes) {
    try {
      return Splitter(executor, source, notation, asText, cutting).run();
    } catch (const Error&) {
      if (cutting == atAnyLineBreak) continue;  // A block that ends inside quotes is an error too.
      source.rejectFaultyLine();
      throw;
    }
  }
}

bool allHave(const Pieces& pieces, std::shared_ptr<arrow::Array> Piece::* part) {
  return std::ranges::all_of(pieces, [part](const Piece& piece) { return piece.*part != nullptr; });
}

/// Gives the type that holds the numbers of all pieces, or null if there is none.
std::shared_ptr<arrow::DataType> commonType(const Pieces& pieces) {
  if (!allHave(pieces, &Piece::numbers)) return nullptr;
  std::shared_ptr<arrow::DataType> common;
  for (const Piece& piece : pieces | std::views::filter(&Piece::hasValue)) {
    const auto& type = piece.numbers->type();
    if (common && !common->Equals(type) && !(arrow::is_numeric(*common) && arrow::is_numeric(*type)))
      return nullptr;
    if (!common || type->id() == arrow::Type::DOUBLE) common = type;
  }
  return common ? common : arrow::int64();
}

std::shared_ptr<arrow::ChunkedArray> takeChunks(Pieces& pieces, std::shared_ptr<arrow::Array> Piece::* part) {
  arrow::ArrayVector chunks;
  for (Piece& piece : pieces) chunks.push_back(std::move(piece.*part));
  return std::make_shared<arrow::ChunkedArray>(std::move(chunks));
}

Column takeNumbers(const Executor& executor, Pieces& pieces) {
  const auto type = commonType(pieces);
  for (Piece& piece : pieces) {
    piece.numbers =
        orThrow(arrow::compute::Cast(*piece.numbers, type, arrow::compute::CastOptions::Unsafe()));
  }
  return fromArrow(executor, takeChunks(pieces, &Piece::numbers));
}

Cells takeCells(const Executor& executor, SplitColumn& column) {
  const auto quoted = takeChunks(column.pieces, &Piece::quoted);
  if (!column.pool) return Cells(takeChunks(column.pieces, &Piece::texts), quoted);
  const Array tickets = fromArrow(executor, takeChunks(column.pieces, &Piece::texts)).values;
  return {column.pool->finish(executor, tickets.bytes().as<std::int32_t>()), quoted};
}

Cells witnessesOf(const Pieces& pieces) {
  const auto witnesses = pieces | std::views::transform(&Piece::witness);
  return Cells(std::make_shared<arrow::ChunkedArray>(
      stringArrayOf(std::vector<std::string_view>(witnesses.begin(), witnesses.end()))));
}

}  // namespace

SplitColumns splitIntoColumns(const Executor& executor, TextSource& source, const Notation& notation,
                              std::vector<bool> asText) {
  auto [columns, raggedRows] = splitOnce(executor, source, notation, asText);
  const auto isMixed = [](const SplitColumn& column) {
    return !commonType(column.pieces) && !allHave(column.pieces, &Piece::texts);
  };
  if (std::ranges::any_of(columns, isMixed)) {
    // A column that began as numbers has turned out not to be.
    for (std::size_t i = 0; i < columns.size(); ++i) asText[i] = !commonType(columns[i].pieces);
    columns.clear();
    columns = splitOnce(executor, source, notation, asText).columns;
    if (std::ranges::any_of(columns, isMixed)) throw Error("it changed while it was being read");
  }

  SplitColumns split{.raggedRows = raggedRows};
  for (SplitColumn& column : columns) {
    Pieces& pieces = column.pieces;
    const bool isText = allHave(pieces, &Piece::texts);
    split.cells.push_back(isText ? takeCells(executor, column) : witnessesOf(pieces));
    split.numbers.emplace_back();
    if (!isText) {
      split.numbersHaveBlanks = split.numbersHaveBlanks && std::ranges::any_of(pieces, &Piece::hasBlank);
      split.numbers.back() = takeNumbers(executor, pieces);
    }
    pieces.clear();
    column.slabs.release();
  }

  // Arrow takes an unclosed quote in the last column, with the rest of the file, for one last cell.
  const Cells& last = split.cells.back();
  if (last.size() > 0 && last[last.size() - 1].find_first_of("\r\n") != std::string_view::npos)
    source.rejectFaultyLine();
  return split;
}

}  // namespace warplens::io
