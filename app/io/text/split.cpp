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

namespace warplens::io {
namespace {

/// Of one column, in order.
using Pieces = std::vector<Piece>;

struct Pass {
  std::vector<Pieces> columns;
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
        isText_(asText.begin(), asText.end()),
        slabs_(asText.size()),
        columns_(asText.size()) {}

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
    const auto width = static_cast<int>(isText_.size());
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
      Piece& piece = pieces.emplace_back(Piece::of(cells, *notation_, isText_[column]));
      if (piece.texts) piece.quoted = booleanArrayOf(quoted);
      if (piece.numbers) {
        piece.numbers = slabs_[column].keep(*piece.numbers);
      } else {
        isText_[column] = true;
      }
    }
    const std::scoped_lock lock(mutex_);
    for (int column = 0; column < width; ++column) {
      columns_[column].resize(std::max(std::ssize(columns_[column]), block.number + 1));
      columns_[column][block.number] = std::move(pieces[column]);
    }
  }

  const Executor* executor_;
  BlockReader reader_;
  const Notation* notation_;
  std::vector<std::atomic<bool>> isText_;
  std::vector<Slabs> slabs_;
  std::mutex mutex_;
  std::vector<Pieces> columns_;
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

std::shared_ptr<arrow::ChunkedArray> takeChunks(Pieces& pieces, std::shared_ptr<arrow::Array> Piece::* part) {
  const bool anyReal = std::ranges::any_of(
      pieces, [part](const Piece& piece) { return (piece.*part)->type_id() == arrow::Type::DOUBLE; });
  arrow::ArrayVector chunks;
  for (Piece& piece : pieces) {
    chunks.push_back(std::move(piece.*part));
    if (anyReal) {
      chunks.back() = orThrow(
          arrow::compute::Cast(*chunks.back(), arrow::float64(), arrow::compute::CastOptions::Unsafe()));
    }
  }
  return std::make_shared<arrow::ChunkedArray>(std::move(chunks));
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
  const auto isMixed = [](const Pieces& pieces) {
    return !allHave(pieces, &Piece::numbers) && !allHave(pieces, &Piece::texts);
  };
  if (std::ranges::any_of(columns, isMixed)) {
    // A column that began as numbers has turned out not to be.
    for (std::size_t i = 0; i < columns.size(); ++i)
      asText[i] = !allHave(std::exchange(columns[i], {}), &Piece::numbers);
    columns = splitOnce(executor, source, notation, asText).columns;
    if (std::ranges::any_of(columns, isMixed)) throw Error("it changed while it was being read");
  }

  SplitColumns split{.raggedRows = raggedRows};
  for (Pieces& pieces : columns) {
    const bool isText = allHave(pieces, &Piece::texts);
    split.cells.push_back(isText
                              ? Cells(takeChunks(pieces, &Piece::texts), takeChunks(pieces, &Piece::quoted))
                              : witnessesOf(pieces));
    split.numbers.emplace_back();
    if (isText) continue;
    split.numbersHaveBlanks = split.numbersHaveBlanks && std::ranges::any_of(pieces, &Piece::hasBlank);
    split.numbers.back() = fromArrow(executor, takeChunks(pieces, &Piece::numbers)).values;
  }

  // Arrow takes an unclosed quote in the last column, with the rest of the file, for one last cell.
  const Cells& last = split.cells.back();
  if (last.size() > 0 && last[last.size() - 1].find_first_of("\r\n") != std::string_view::npos)
    source.rejectFaultyLine();
  return split;
}

}  // namespace warplens::io
