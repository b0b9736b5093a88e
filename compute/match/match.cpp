#include "compute/match/match.hpp"

#include <format>
#include <numeric>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/loops.hpp"
#include "compute/match/rules.hpp"
#include "compute/rows/gather.hpp"
#include "compute/summary/summary.hpp"
#include "compute/text/encode.hpp"

namespace warplens {
namespace {

using matching::bitsPerWord;
using matching::FirstRow;
using OriginalRow = std::function<Index(Index)>;

void packString(std::string_view bits, std::uint64_t* words) {
  for (std::size_t bit = 0; bit < bits.size(); ++bit) {
    words[bit / bitsPerWord] |= (bits[bit] == '1' ? std::uint64_t{1} : 0) << (bit % bitsPerWord);
  }
}

PackedBits allocate(const Executor& executor, Index rows, Index length) {
  return {rows, length, executor.allocate<std::uint64_t>(rows * divideUp(length, bitsPerWord)),
          executor.filled<std::uint8_t>(rows)};
}

/// Runs a rule that finds a first row, and counts that through all shards.
template <class Rule>
FirstRow findFirstRow(const Executor& executor, Index rows, const Rule& rule) {
  FirstRow own = reduce(executor.alone(), rows, rule);
  const Index earlier = executor.shards().partitionOf(rows).own().begin;
  if (own.exists()) own.row += earlier;
  return executor.shards().merged(own);
}

std::string spellRow(const Executor& executor, const PackedBits& bits, Index row) {
  std::string text;
  if (executor.download(bits.incomplete.data() + row, 1).front() != 0) return text;
  for (Index first = 0; first < bits.length; first += bitsPerWord) {
    const std::uint64_t word =
        executor.download(bits.words.data() + first / bitsPerWord * bits.rows + row, 1).front();
    for (Index bit = 0; bit < bitsPerWord && first + bit < bits.length; ++bit)
      text += (word >> bit) % 2 != 0 ? '1' : '0';
  }
  return text;
}

ParameterError faultInCell(const Column& column, Index row, const std::string& fault) {
  return {"columns", std::format("row {} of column \"{}\" {}", formatCount(row + 1), column.name, fault)};
}

std::string cellAt(const Executor& executor, const Column& column, Index row) {
  return formatCell(fetchRows(executor, Table{{column}}, row, 1).columns.front(), 0);
}

PackedBits packColumns(const Executor& executor, const std::vector<Column>& columns,
                       const OriginalRow& originalRow) {
  std::vector<ArrayView> views;
  for (const Column& column : columns) {
    if (column.kind == ColumnKind::text) {
      throw ParameterError(
          "columns",
          std::format(
              "column \"{}\" is text; choose one column of strings such as 0110, or columns of 0 and 1",
              column.name));
    }
    views.push_back(column.values.view());
  }
  PackedBits bits = allocate(executor, views.front().size, std::ssize(views));
  const auto deviceViews = executor.upload(views);
  const FirstRow faulty =
      findFirstRow(executor, bits.rows,
                   matching::PackColumns{deviceViews.data(), static_cast<int>(bits.length), bits.rows,
                                         bits.words.data(), bits.incomplete.data()});
  if (!faulty.exists()) return bits;
  const Table row = fetchRows(executor, Table{columns}, faulty.row, 1);
  const Column& column = *std::ranges::find_if(row.columns, [](const Column& one) {
    const double value = one.values.view().value(0);
    return value != 0 && value != 1 && !std::isnan(value);
  });
  throw faultInCell(column, originalRow(faulty.row),
                    std::format("is {}, which is not a bit", formatCell(column, 0)));
}

/// The first string sets the length. Each distinct one is packed once, on the host.
PackedBits packStrings(const Executor& executor, const Column& column, const OriginalRow& originalRow) {
  const ArrayView codes = column.values.view();
  const Index firstRow = findFirstRow(executor, codes.size, matching::FindPresent{codes}).row;
  PackedBits bits = allocate(executor, codes.size, std::ssize(cellAt(executor, column, firstRow)));

  const Dictionary& texts = *column.dictionary;
  const Index wordsPerRow = divideUp(bits.length, bitsPerWord);
  std::vector<std::uint64_t> entries(texts.size() * wordsPerRow);
  std::vector<std::uint8_t> isFaulty(texts.size());
  cpu::forChunks(executor, std::ssize(texts), cpu::chunkSize, [&](Index begin, Index end) {
    for (Index code = begin; code < end; ++code) {
      const bool fits =
          std::ssize(texts[code]) == bits.length && texts[code].find_first_not_of("01") == std::string::npos;
      if (fits) packString(texts[code], &entries[code * wordsPerRow]);
      isFaulty[code] = fits ? 0 : 1;
    }
  });
  const auto deviceEntries = executor.upload(entries);
  const auto deviceFaults = executor.upload(isFaulty);
  const FirstRow faulty =
      findFirstRow(executor, bits.rows,
                   matching::PackTexts{codes, deviceEntries.data(), deviceFaults.data(), wordsPerRow,
                                       bits.words.data(), bits.incomplete.data()});
  if (!faulty.exists()) return bits;

  const std::string text = cellAt(executor, column, faulty.row);
  const std::size_t stray = text.find_first_not_of("01");
  throw faultInCell(column, originalRow(faulty.row),
                    stray != std::string::npos
                        ? std::format("is \"{}\", in which character {} is not a bit", text, stray + 1)
                        : std::format("has {}, but row {} has {}", formatCount(std::ssize(text), "bit"),
                                      formatCount(originalRow(firstRow) + 1), formatCount(bits.length)));
}

}  // namespace

PackedBits packBits(const Executor& executor, const std::vector<Column>& columns,
                    const OriginalRow& originalRow) {
  if (columns.empty())
    throw ParameterError("columns", "choose columns of 0 and 1, or one column of strings such as 0110");
  const Column& first = columns.front();
  const Summary summary = summarize(executor, first.values);
  if (summary.finite == 0) throw ParameterError("columns", std::format("column \"{}\" is empty", first.name));
  // If no string starts with 0, a text file's reader has taken them for numbers.
  const bool strings = first.kind == ColumnKind::text || (summary.whole && summary.min >= 10);
  return columns.size() == 1 && strings ? packStrings(executor, asText(executor, first), originalRow)
                                        : packColumns(executor, columns, originalRow);
}

std::string bitsOfRow(const Executor& executor, const PackedBits& bits, Index row) {
  const Partition rows = executor.shards().partitionOf(bits.rows);
  std::string text = rows.own().contains(row) ? spellRow(executor, bits, row - rows.own().begin) : "";
  return executor.shards().broadcast(std::move(text), rows.holderOf(row));
}

std::string checkedTemplate(const std::string& text, Index length) {
  if (const std::size_t stray = text.find_first_not_of("01 "); stray != std::string::npos) {
    throw ParameterError("template", std::format("character {} of the template is not a bit", stray + 1),
                         TextPlace{text, stray, std::min(text.find_first_of("01 ", stray), text.size())});
  }
  std::string bits = text;
  std::erase(bits, ' ');
  if (std::ssize(bits) != length) {
    throw ParameterError("template", std::format("the template has {}, but a row has {}",
                                                 formatCount(std::ssize(bits), "bit"), formatCount(length)));
  }
  return bits;
}

MatchResult match(const Executor& executor, const PackedBits& bits, std::string_view pattern) {
  std::vector<std::uint64_t> words(divideUp(bits.length, bitsPerWord));
  packString(pattern, words.data());
  const auto deviceWords = executor.upload(words);
  const auto equalBits = executor.allocate<std::int32_t>(bits.rows);
  std::vector<Index> rowsByScore =
      tally(executor, bits.rows, bits.length + 1,
            matching::Score{bits.words.data(), bits.incomplete.data(), deviceWords.data(), bits.rows,
                            static_cast<int>(bits.length), equalBits.data()});
  const bool complete =
      std::reduce(rowsByScore.begin(), rowsByScore.end()) == executor.shards().sum(bits.rows);
  return {Array(equalBits, complete ? Buffer<std::uint8_t>() : validBitsOf(executor, bits.incomplete)),
          std::move(rowsByScore)};
}

}  // namespace warplens
