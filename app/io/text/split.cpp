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

Pass splitOnce(const Executor& executor, const TextSource& source, const Notation& notation,
               const std::vector<bool>& asText) {
  using enum BlockReader::Cutting;
  for (BlockReader::Cutting cutting = atAnyLineBreak;; cutting = outsideQuotes) {
    try {
      Pass pass;
      executor.shards().together([&] { pass = Splitter(executor, source, notation, asText, cutting).run(); });
      return pass;
    } catch (const Error&) {
      if (cutting == atAnyLineBreak) continue;  // A block that ends inside quotes is an error too.
      source.rejectFaultyLine();
      throw;
    }
  }
}

/// It is what some pieces of a column have in common.
struct Likeness {
  enum class Type : std::uint8_t { open, whole, real, localTime, utcTime, none };

  /// It holds the numbers of all. It is open while none has a value.
  Type type = Type::open;
  bool allHaveTexts = true;
  bool anyHasBlank = false;

  static Type typeOf(const Piece& piece) {
    if (!piece.hasValue()) return piece.numbers ? Type::open : Type::none;
    if (const auto* time = dynamic_cast<const arrow::TimestampType*>(piece.numbers->type().get()))
      return time->timezone().empty() ? Type::localTime : Type::utcTime;
    return piece.numbers->type_id() == arrow::Type::DOUBLE ? Type::real : Type::whole;
  }

  void merge(const Likeness& other) {
    const auto [lesser, greater] = std::minmax({type, other.type});
    type = lesser == Type::open || lesser == greater || greater == Type::real ? greater : Type::none;
    allHaveTexts = allHaveTexts && other.allHaveTexts;
    anyHasBlank = anyHasBlank || other.anyHasBlank;
  }

  [[nodiscard]] bool isMixed() const { return type == Type::none && !allHaveTexts; }

  [[nodiscard]] std::shared_ptr<arrow::DataType> arrowType() const {
    if (type < Type::localTime) return type == Type::real ? arrow::float64() : arrow::int64();
    return arrow::timestamp(arrow::TimeUnit::MICRO, type == Type::utcTime ? "UTC" : "");
  }
};

/// Gives that of each column's pieces on all ranks.
std::vector<Likeness> likenessesOf(const Shards& shards, const std::vector<SplitColumn>& columns) {
  std::vector<Likeness> all;
  for (const SplitColumn& column : columns) {
    Likeness own;
    for (const Piece& piece : column.pieces)
      own.merge({Likeness::typeOf(piece), piece.texts != nullptr, piece.hasBlank});
    all.push_back(shards.merged(own));
  }
  return all;
}

std::shared_ptr<arrow::ChunkedArray> takeChunks(Pieces& pieces, std::shared_ptr<arrow::Array> Piece::* part) {
  arrow::ArrayVector chunks;
  for (Piece& piece : pieces) chunks.push_back(std::move(piece.*part));
  return std::make_shared<arrow::ChunkedArray>(std::move(chunks));
}

Column takeNumbers(const Executor& executor, Pieces& pieces, const std::shared_ptr<arrow::DataType>& type) {
  for (Piece& piece : pieces) {
    piece.numbers =
        orThrow(arrow::compute::Cast(*piece.numbers, type, arrow::compute::CastOptions::Unsafe()));
  }
  return fromArrow(executor, takeChunks(pieces, &Piece::numbers));
}

Cells takeCells(const Executor& executor, SplitColumn& column) {
  const auto quoted = takeChunks(column.pieces, &Piece::quoted);
  if (!column.pool) return {executor.shards(), takeChunks(column.pieces, &Piece::texts), quoted};
  const Array tickets = fromArrow(executor, takeChunks(column.pieces, &Piece::texts)).values;
  return {executor.shards(), column.pool->finish(executor, tickets.bytes().as<std::int32_t>()), quoted};
}

Cells witnessesOf(const Shards& shards, const Pieces& pieces) {
  const auto witnesses = pieces | std::views::transform(&Piece::witness);
  return {shards, std::make_shared<arrow::ChunkedArray>(
                      stringArrayOf(std::vector<std::string_view>(witnesses.begin(), witnesses.end())))};
}

}  // namespace

SplitColumns splitIntoColumns(const Executor& executor, const TextSource& source, const Notation& notation,
                              std::vector<bool> asText) {
  auto [columns, raggedRows] = splitOnce(executor, source, notation, asText);
  const Shards& shards = executor.shards();
  std::vector<Likeness> likenesses = likenessesOf(shards, columns);
  if (std::ranges::any_of(likenesses, &Likeness::isMixed)) {
    // A column that began as numbers has turned out not to be.
    for (std::size_t i = 0; i < columns.size(); ++i) asText[i] = likenesses[i].type == Likeness::Type::none;
    columns.clear();
    columns = splitOnce(executor, source, notation, asText).columns;
    likenesses = likenessesOf(shards, columns);
    if (std::ranges::any_of(likenesses, &Likeness::isMixed))
      throw Error("it changed while it was being read");
  }

  SplitColumns split{.raggedRows = shards.sum(raggedRows)};
  for (std::size_t i = 0; SplitColumn& column : columns) {
    const Likeness& likeness = likenesses[i++];
    Pieces& pieces = column.pieces;
    split.cells.push_back(likeness.allHaveTexts ? takeCells(executor, column) : witnessesOf(shards, pieces));
    split.numbers.emplace_back();
    if (!likeness.allHaveTexts) {
      split.numbersHaveBlanks = split.numbersHaveBlanks && likeness.anyHasBlank;
      split.numbers.back() = takeNumbers(executor, pieces, likeness.arrowType());
    }
    pieces.clear();
    column.slabs.release();
  }

  // Arrow takes an unclosed quote in the last column, with the rest of the file, for one last cell.
  if (split.cells.back().last().find_first_of("\r\n") != std::string::npos) source.rejectFaultyLine();
  return split;
}

}  // namespace warplens::io
