#include <algorithm>
#include <format>

#include "app/io/basics/records.hpp"
#include "app/io/stream.hpp"
#include "app/io/tables/columns.hpp"
#include "app/io/text/blocks.hpp"
#include "app/io/text/column_types.hpp"
#include "app/io/text/decimal_mark.hpp"
#include "app/io/text/extra_rows.hpp"
#include "app/io/text/split.hpp"
#include "app/io/text/text_file.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::io {
namespace {

/// A delimiter at the end of every line makes a column with neither a name nor a value.
void dropSpareColumns(SplitColumns& split, const std::vector<std::string>& names) {
  const auto lastIsBlank = [&] {
    return !split.numbers.back() &&
           !split.cells.back().find([](std::string_view cell) { return !cell.empty(); });
  };
  while (split.cells.size() > 1 && names[split.cells.size() - 1].empty() && lastIsBlank()) {
    split.cells.pop_back();
    split.numbers.pop_back();
  }
}

bool hasFractions(const std::optional<Column>& numbers) {
  return numbers && isFloat(numbers->values.type());
}

std::string spellDelimiter(char delimiter) {
  if (delimiter == '\t') return "tab";
  return delimiter == anyBlanks ? "whitespace" : std::string(1, delimiter);
}

/// The ranks have read whole blocks, so a short file would else lie on just one of them.
Column evenedOut(const Executor& executor, const Column& column) {
  const Range share = executor.shards().evenly(totalSize(executor, column.values)).own();
  return column.withValues(fetchRange(executor, column.values, share));
}

class TextReader {
 public:
  /// `options` stand in for those of the reading.
  TextReader(Reading& reading, const ReadOptions& options, TextSource source)
      : reading_(&reading),
        options_(&options),
        source_(std::move(source)),
        notation_{options.decimal.value_or('.'),
                  options.missing,
                  options.dateOrder,
                  {},
                  options.quoting == Quoting::ignored} {}

  Table read(const std::set<Index>& numbersAsText = {}) {
    const TextLayout& layout = source_.layout();
    std::map<std::string, std::string>& found = reading_->found.options;
    found["delimiter"] = spellDelimiter(layout.delimiter);
    found["header"] = layout.hasHeader ? "yes" : "no";
    found["skip-rows"] = std::to_string(layout.skippedLines);
    std::ranges::copy(layout.notes, std::back_inserter(reading_->notes));

    wanted_ = chooseColumns(*reading_, layout.names);
    std::vector<bool> asText(layout.names.size());
    for (const auto& [position, name] : wanted_)
      asText[position] = isToBeText(name) || layout.quotedColumns[position];
    // With every column as text there is always an answer.
    for (const Notation first = notation_;; asText.assign(asText.size(), true)) {
      SplitColumns split = splitIntoColumns(reading_->executor, source_, first, asText);
      if (tidy(split)) return convert(std::move(split), numbersAsText);
    }
  }

 private:
  [[nodiscard]] bool isToBeText(const std::string& name) const {
    return options_->types.contains(name) && options_->types.at(name) == "text";
  }

  /// Drops what is no data, and settles the decimal mark. Gives false if that needs the text of some column
  /// that was taken for plain numbers.
  bool tidy(SplitColumns& split) {
    const bool allText = split.isAllText();
    if (!allText && mayHaveExtraRows(reading_->executor.shards(), split)) return false;
    if (allText) dropEmptyRows(split.cells, notation_);
    dropSpareColumns(split, source_.layout().names);
    std::erase_if(wanted_,
                  [&](const WantedColumn& column) { return column.position >= std::ssize(split.cells); });

    std::vector<Note> notes;
    const TextLayout& layout = source_.layout();
    std::vector<Cells> unquoted;
    quotedAsText_.assign(split.cells.size(), false);
    for (std::size_t i = 0; i < split.cells.size(); ++i) {
      quotedAsText_[i] = layout.quotedColumns[i] && !split.numbers[i] &&
                         isAllQuoted(reading_->executor, split.cells[i], notation_);
      if (!quotedAsText_[i]) unquoted.push_back(split.cells[i]);
    }
    if (!options_->decimal) notation_.decimal = chooseDecimalMark(unquoted, layout.delimiter, notes);
    if (notation_.decimal != '.' && std::ranges::any_of(split.numbers, hasFractions)) return false;
    const bool seeksTotals = allText && !options_->skipFooter && source_.share() == 1;
    // A program that marks its text adds no row of totals.
    if (auto note = seeksTotals ? dropTotals(split.cells, notation_, !layout.quotesMarkText) : std::nullopt)
      notes.push_back(*note);
    if (split.raggedRows > 0) {
      notes.push_back({std::format("it was read without {} with too few or too many fields",
                                   formatCount(split.raggedRows, "row"))});
    }
    std::ranges::move(notes, std::back_inserter(reading_->notes));
    reading_->found.options["decimal"] = notation_.decimal;
    return true;
  }

  [[nodiscard]] Note pointOutStray(Index position, const std::string& word) const {
    const std::optional<Index> line = reading_->executor.shards().valueOfFirst(
        [&] { return findLine(reading_->executor, source_, position, word); });
    return {
        std::format("is text, because {} has \"{}\"; if that stands for no value, read such words as missing",
                    line ? std::format("line {}", *line) : "it", word),
        "strays-missing"};
  }

  [[nodiscard]] ParsedColumn parseCells(const Cells& cells, const WantedColumn& wanted) const {
    const Executor& executor = reading_->executor;
    if (isToBeText(wanted.name)) return {keepAsText(executor, cells, notation_)};
    if (options_->types.contains(wanted.name)) return {parseColumn(executor, cells, notation_).column};
    ParsedColumn parsed =
        (quotedAsText_[wanted.position] ? parseQuotedColumn : parseColumn)(executor, cells, notation_);
    if (!parsed.stray.empty() && options_->straysMissing) {
      parsed = parseWithoutStrays(executor, cells, notation_);
    } else if (!parsed.stray.empty()) {
      parsed.note = pointOutStray(wanted.position, parsed.stray);
    }
    return parsed;
  }

  Column parse(const Cells& cells, const WantedColumn& wanted) {
    ParsedColumn parsed = parseCells(cells, wanted);
    // Among quoted texts, a bare NA is surely missing.
    if (!parsed.note && !quotedAsText_[wanted.position])
      parsed.note = pointOutNaAmongCodes(parsed.column, cells, notation_);
    if (const std::optional<Note>& note = parsed.note)
      reading_->notes.push_back({std::format("column \"{}\" {}", wanted.name, note->text), note->parameter});
    return parsed.column;
  }

  Table convert(SplitColumns split, const std::set<Index>& numbersAsText) {
    if (wanted_.empty()) throw ParameterError("read-columns", "the chosen columns are empty");
    Table table;
    for (const WantedColumn& wanted : onlyNeeded(*reading_, wanted_)) {
      reading_->executor.report("Converting columns", wanted.position, std::ssize(split.cells));
      const Cells cells = std::move(split.cells[wanted.position]);
      const std::optional<Column> numbers = std::move(split.numbers[wanted.position]);
      Column column = numbers ? *numbers : parse(cells, wanted);
      column.name = wanted.name;
      if (column.kind == ColumnKind::number && numbersAsText.contains(wanted.position) &&
          !options_->types.contains(column.name)) {
        reading_->notes.push_back({std::format("column \"{}\" was read as numbers, though the sheet has text "
                                               "there; give it the type text to keep it as it is",
                                               column.name),
                                   "types"});
      }
      table.columns.push_back(evenedOut(reading_->executor, retyped(*reading_, column, notation_)));
    }
    reading_->found.rows = std::llround(static_cast<double>(table.rows()) / source_.share());
    reading_->found.rowsAreEstimated = source_.share() < 1;
    return table;
  }

  Reading* reading_;
  const ReadOptions* options_;
  TextSource source_;
  Notation notation_;
  std::vector<WantedColumn> wanted_;
  std::vector<bool> quotedAsText_;
};

void heedTextOptions(Reading& reading) {
  reading.heed(
      {"decimal", "date-order", "header", "skip-rows", "skip-footer", "missing", "strays-missing", "quotes"});
}

Table readAtHand(Reading& reading, ReadOptions options, Decoded text,
                 const std::set<Index>& numbersAsText = {}) {
  if (text.share < 1) options.skipFooter.reset();
  return TextReader(reading, options, {reading.executor, reading.path, options, std::move(text)})
      .read(numbersAsText);
}

}  // namespace

Dataset readText(Reading& reading) {
  heedTextOptions(reading);
  reading.heed({"delimiter", "skip-ragged"});
  reading.found.options["encoding"] = "utf-8";
  const ReadOptions& options = reading.options;
  if (!reading.isPreview)
    return TextReader(reading, options, {reading.executor, reading.path, options}).read();
  constexpr Index enoughBytes = Index{2} << 20;
  return readAtHand(reading, options,
                    readDecoded(reading.executor, reading.path, options.encoding, enoughBytes));
}

Table readCells(Reading& reading, SpeltCells cells) {
  heedTextOptions(reading);
  ReadOptions options = reading.options;
  options.delimiter = '\t';
  options.decimal = options.decimal.value_or('.');
  if (cells.marksText && options.quoting == Quoting::judged) {
    options.quoting = Quoting::marksText;
    if (!options.skipRows) options.header = options.header.value_or(true);
  }
  Table table = readAtHand(reading, options, {std::move(cells.text), cells.share}, cells.numbersAsText);
  reading.found.options.erase("delimiter");
  return table;
}

bool startsAsText(const std::filesystem::path& path) {
  std::string top = orThrow(openInput(path)->Read(1 << 16))->ToString();
  while (!top.empty() && top.back() < 0) top.pop_back();  // A letter may be cut in two.
  const auto isControl = [](char letter) { return letter >= 0 && letter < '\t'; };
  return isText(top) && std::ranges::none_of(top, isControl) &&
         top.find_first_of("\r\n") != std::string::npos &&
         trimmed(withoutByteOrderMark(top)).find_first_of("{[<") != 0;
}

}  // namespace warplens::io
