// A sheet is spelt out as tab-separated text, so that its title, header, totals and types are found as they
// would be in the CSV file saved from it.
#include <bitset>
#include <chrono>
#include <format>

#include "app/io/basics/records.hpp"
#include "app/io/basics/values.hpp"
#include "app/io/text/text_file.hpp"
#include "app/io/xlsx/workbook.hpp"
#include "app/io/xlsx/xlsx.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "base/words.hpp"

namespace warplens::io {
namespace {

constexpr const char* damagedSheet = "the sheet is damaged";

/// Gives the column of a cell's reference, counted from 0, so "BC12" gives 54.
Index columnOf(std::string_view reference) {
  Index column = 0;
  for (const char letter : takeWhile(reference, [](char one) { return one >= 'A' && one <= 'Z'; }))
    column = std::min(maxColumns + 1, column * 26 + letter - 'A' + 1);
  return column - 1;
}

/// Excel keeps times to the millisecond. Empty if the number is no time that it would show.
std::string spellSerial(double serial, Shown shown, bool countsFrom1904) {
  using namespace std::chrono;
  constexpr double endOf9999 = 2'957'000;
  const bool isInCalendar = serial >= 0 && serial < endOf9999;
  if (!isInCalendar) return {};
  const milliseconds time(std::llround(serial * secondsPerDay * 1000));
  const auto clock = [](milliseconds span) {
    const hh_mm_ss parts(span);
    return std::format("{:02}:{:02}:{:02}", parts.hours().count(), parts.minutes().count(),
                       parts.seconds().count()) +
           (parts.subseconds().count() > 0 ? std::format(".{:03}", parts.subseconds().count()) : "");
  };
  const days whole = floor<days>(time);
  if (shown == Shown::asDuration || (shown == Shown::asTimeOfDay && whole.count() == 0)) return clock(time);

  constexpr Index daysTo1904 = 1462;
  const Index lostLeapDay = whole.count() < serialOfMarch1900 - 1 ? 1 : 0;
  const Index day = whole.count() - serialOf1970 + (countsFrom1904 ? daysTo1904 : lostLeapDay);
  return formatValue(ColumnKind::date, static_cast<double>(day)) +
         (time == whole ? "" : ' ' + clock(time - whole));
}

class SheetSpeller {
 public:
  SheetSpeller(const Workbook& book, const ReadOptions& options)
      : book_(&book), decimal_(options.decimal.value_or('.')), guards_(options.quoting != Quoting::ignored) {}

  void start(std::string_view element, XmlListener::Attributes attributes) {
    richText_.start(element);
    if (element == "row") {
      const Index row = parsePlain<Index>(attributes["r"]).value_or(row_ + 1);
      if (row <= row_ || row > sheetRows) throw Error(damagedSheet);
      row_ = row;
      column_ = -1;
    } else if (element == "c") {
      const Index column = attributes["r"].empty() ? column_ + 1 : columnOf(attributes["r"]);
      if (row_ == 0 || column <= column_ || column >= maxColumns) throw Error(damagedSheet);
      column_ = column;
      type_ = attributes["t"];
      const auto style = parsePlain<std::size_t>(attributes["s"]).value_or(0);
      shown_ = style < book_->styles.size() ? book_->styles[style] : Shown::asNumber;
      value_.clear();
      hasFormula_ = false;
    }
  }

  void end(std::string_view element, std::string_view text) {
    richText_.end(element, text);
    if (element == "v") value_ = text;
    if (element == "f") hasFormula_ = true;
    if (element == "c") put(spellCell());
  }

  [[nodiscard]] Index filledRows() const { return std::ssize(lines_); }
  /// Counts the cells with an error, such as #DIV/0!, or with a formula that was never evaluated.
  [[nodiscard]] Index valueless() const { return valueless_; }

  /// A line for each row, and a field for each column from the first to the last that has a cell.
  SpeltCells take(double share) {
    requireHostMemory(8 * filledRows() * (last_ - first_ + 1));
    std::string text;
    for (Index row = 1; Line& line : lines_) {
      text.append(line.row - std::exchange(row, line.row + 1), '\n');
      text.append(line.first - first_, '\t').append(std::exchange(line.text, {}));
      text.append(last_ - line.last, '\t').push_back('\n');
    }
    SpeltCells cells{
        .text = std::move(text), .share = share, .marksText = markedNames_ == last_ - first_ + 1};
    for (const Index column : numbersAsText_) cells.numbersAsText.insert(column - first_);
    return cells;
  }

 private:
  struct Line {
    Index row;
    Index first;
    Index last;
    std::string text;
  };

  /// Quotes tell the reader of text that a cell is text for certain, so others get them only if they must.
  std::string spellText(const std::string& text) {
    const bool isMarked = shown_ == Shown::asMarkedText;
    if (text.empty() || (!isMarked && trimmed(text).empty())) return {};
    if (lines_.empty() || (lines_.size() == 1 && lines_.back().row == row_)) markedNames_ += isMarked ? 1 : 0;
    // A column's first cell may be its name.
    if (begun_[column_] && isNumber(trimmed(text))) numbersAsText_.insert(column_);
    const std::string field = text.starts_with('\'') && guards_ ? guardFormula(text) : text;
    const bool needsQuotes = isComment(text) || text.find_first_of("\t\r\n\"") != std::string::npos;
    return isMarked || needsQuotes ? inQuotes(field) : field;
  }

  std::string spellCell() {
    if (type_ == "inlineStr") return spellText(richText_.take());
    if (type_ == "str") return spellText(unescaped(value_));
    if (type_ == "e" || (value_.empty() && hasFormula_)) {
      valueless_ += value_ == "#N/A" ? 0 : 1;
      return inQuotes("");
    }
    if (value_.empty()) return {};
    if (type_ == "b") return value_ == "0" || value_ == "false" ? "false" : "true";
    if (type_ == "s") {
      const auto index = parsePlain<std::size_t>(value_).value_or(book_->strings.size());
      if (index >= book_->strings.size()) throw Error(damagedSheet);
      return spellText(book_->strings[index]);
    }
    const std::optional<double> number = parsePlain<double>(value_);
    if (!number) return spellText(value_);
    std::string time = shown_ == Shown::asNumber || shown_ == Shown::asMarkedText
                           ? ""
                           : spellSerial(*number, shown_, book_->countsFrom1904);
    if (!time.empty()) return time;
    std::ranges::replace(value_, '.', decimal_);
    return value_;
  }

  void put(const std::string& field) {
    if (field.empty()) return;
    if (lines_.empty() || lines_.back().row != row_) lines_.push_back({row_, column_, column_});
    Line& line = lines_.back();
    if (!line.text.empty() && column_ <= line.last) throw Error(damagedSheet);
    line.text.append(column_ - std::exchange(line.last, column_), '\t').append(field);
    begun_[column_] = true;
    first_ = std::min(first_, column_);
    last_ = std::max(last_, column_);
    // One long shared string may be in any number of cells.
    requireHostMemory(4 * (bytes_ += std::ssize(field)));
  }

  const Workbook* book_;
  char decimal_;
  /// The reader of text will take an apostrophe off, which in a sheet is part of the cell.
  bool guards_;
  std::vector<Line> lines_;
  Index first_ = maxColumns;
  Index last_ = 0;
  Index bytes_ = 0;
  Index valueless_ = 0;
  Index markedNames_ = 0;
  std::bitset<maxColumns> begun_;
  std::set<Index> numbersAsText_;

  Index row_ = 0;
  Index column_ = -1;
  std::string type_;
  Shown shown_ = Shown::asNumber;
  std::string value_;
  bool hasFormula_ = false;
  RichText richText_;
};

/// Stops soon after `enoughRows`, and gives how much of the sheet that was.
double spellSheet(const Package& package, const Workbook::Sheet& sheet, SheetSpeller& speller,
                  Index enoughRows) {
  return package.parse(sheet.file, {std::bind_front(&SheetSpeller::start, &speller),
                                    std::bind_front(&SheetSpeller::end, &speller),
                                    [&] { return speller.filledRows() > enoughRows; }});
}

const Workbook::Sheet& chooseSheet(Reading& reading, const Package& package, const Workbook& book) {
  std::vector<Part> parts;
  std::vector<std::string> filled;
  for (const Workbook::Sheet& sheet : book.sheets) {
    SheetSpeller speller(book, {});
    spellSheet(package, sheet, speller, 0);
    const char* state = speller.filledRows() == 0 ? "empty" : "";
    parts.push_back({sheet.name, sheet.isHidden ? "hidden" : state});
    if (parts.back().description.empty()) filled.push_back(sheet.name);
  }

  std::string wanted = reading.options.sheet.value_or(filled.empty() ? parts.front().name : filled.front());
  const auto position = parsePlain<std::size_t>(wanted).value_or(parts.size());
  if (position < parts.size() && std::ranges::count(parts, wanted, &Part::name) == 0)
    wanted = parts[position].name;
  if (!reading.options.sheet && filled.size() > 1) {
    reading.notes.push_back(
        {std::format("it has {} sheets, and the first, \"{}\", was read", filled.size(), wanted), "sheet"});
  }
  return book.sheets[reading.choose("sheet", wanted, parts, "sheets")];
}

}  // namespace

Dataset readXlsx(Reading& reading) {
  const Package package(reading.executor, reading.path);
  const Workbook book = Workbook::of(package);
  const Workbook::Sheet& sheet = chooseSheet(reading, package, book);
  SheetSpeller speller(book, reading.options);
  const double share = spellSheet(package, sheet, speller, reading.isPreview ? previewRows : sheetRows);
  if (speller.filledRows() == 0) throw Error(std::format("sheet \"{}\" is empty", sheet.name));
  if (speller.valueless() > 0) {
    reading.notes.push_back(
        {std::format("it has {} with an error or with a formula that was never worked out, "
                     "taken as missing",
                     formatCount(speller.valueless(), "cell"))});
  }
  return readCells(reading, speller.take(share));
}

}  // namespace warplens::io
