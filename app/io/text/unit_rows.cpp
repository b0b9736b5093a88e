#include "app/io/text/unit_rows.hpp"

#include <algorithm>
#include <set>

#include "app/io/text/header.hpp"
#include "base/words.hpp"

namespace warplens::io {
namespace {

/// Laboratories and instruments write these in place of a reading.
bool standsForReading(std::string_view word) {
  const bool isBound = word.starts_with('<') || word.starts_with('>') || word.starts_with('~') ||
                       word.starts_with("\u2264") || word.starts_with("\u2265");
  return isBound || isNumber(splitUnit(word).number) || word.starts_with('#') || word.starts_with('*') ||
         isOneOf(word, {"nd", "n.d.", "n/d", "bdl", "lod", "loq", "err", "error", "tbd", "nil", "missing",
                        "unknown", "pending", "failed"});
}

/// Beside a row's label, such a word is likelier a code like "DNF" than a unit.
bool isAcronym(std::string_view word) {
  return word.size() == 3 &&
         std::ranges::all_of(word, [](char letter) { return letter >= 'A' && letter <= 'Z'; });
}

bool looksLikeUnit(std::string_view word) {
  return letterCount(word) <= 3 || word.find_first_of("([/%^") != std::string_view::npos ||
         isOneOf(word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0)),
                 {"count", "second", "minute", "hour", "day", "year", "meter", "metre", "micron", "pixel",
                  "gram", "degree", "degc", "deg c", "percent"});
}

/// Under several rows of names, pandas gives a row to the names of its index, and leaves the other cells
/// empty.
bool namesIndex(const Record& record) {
  const auto rest = std::ranges::find_if_not(record.fields, isWord);
  return rest != record.fields.begin() && rest != record.fields.end() &&
         record.filledFields() == rest - record.fields.begin();
}

/// Counts the rows up to that of an index's names, where they can be no data: under a pivot's empty corner
/// and repeated names, or as words above an index of dates or numbers.
std::size_t countRowsToIndexNames(const std::vector<std::string>& names, Records top) {
  const auto found = std::ranges::find_if(top, namesIndex);
  if (found == top.begin() || top.end() - found < 2) return 0;
  const Records above(top.begin(), found);
  // A sheet merges the cells of a repeated name, which leaves all but the first empty.
  const auto isRepeat = [](const std::string& a, const std::string& b) {
    return !a.empty() && (b == a || b.empty());
  };
  const bool isPivot = names.front().empty() && std::ranges::adjacent_find(names, isRepeat) != names.end() &&
                       !above.back().fields.back().empty();
  const auto hasValue = [](const Record& record) { return std::ranges::any_of(record.fields, isValue); };
  const bool areWordsAboveValues = isValue(found[1].fields.front()) && std::ranges::none_of(above, hasValue);
  return isPivot || areWordsAboveValues ? above.size() + 1 : 0;
}

/// Compares rows with the body of a table below them.
class UnitRowJudge {
 public:
  UnitRowJudge(const std::vector<std::string>& names, Records body, bool quotesMarkText)
      : names_(&names), holdsValues_(names.size()), patterns_(names.size()) {
    for (std::size_t column = 0; column < names.size(); ++column) {
      Index values = 0;
      Index words = 0;
      for (const Record& record : body) {
        if (column >= record.fields.size() || Notation{}.isMissingAmongValues(record.fields[column]))
          continue;
        const bool isText = (quotesMarkText && record.quoted[column]) || !isValue(record.fields[column]);
        ++(isText ? words : values);
        if (isText) patterns_[column].insert(withDigitsMasked(record.fields[column]));
      }
      holdsValues_[column] = values > 4 * words;
    }
  }

  [[nodiscard]] bool mayBeData(const Record& record, const Notation& notation) const {
    if (record.fields.size() > names_->size()) return true;
    for (std::size_t column = 0; column < record.fields.size(); ++column) {
      const std::string& cell = record.fields[column];
      if (cell.empty()) continue;
      if (isValue(cell) || patterns_[column].contains(withDigitsMasked(cell))) return true;
      if (holdsValues_[column] && (notation.isMissing(cell) || standsForReading(cell))) return true;
    }
    return false;
  }

  [[nodiscard]] bool namesOrMeasures(const Record& record) const {
    bool hasLabel = false;
    for (std::size_t column = 0; column < record.fields.size(); ++column)
      hasLabel = hasLabel || (!holdsValues_[column] && !record.fields[column].empty());
    std::set<std::string_view> words;
    for (std::size_t column = 0; column < record.fields.size(); ++column) {
      const std::string& cell = record.fields[column];
      if (!holdsValues_[column] || !isWord(cell) || (hasLabel && isAcronym(cell))) continue;
      if (looksLikeUnit(cell) || inLowerCase(cell) == inLowerCase((*names_)[column])) return true;
      words.insert(cell);
    }
    // A dash says that a column has no unit.
    const bool isAllDashes = std::ranges::count(record.fields, "-") == record.filledFields() && !hasLabel;
    return isAllDashes || words.size() >= (hasLabel ? 3 : 2);
  }

 private:
  const std::vector<std::string>* names_;
  std::vector<bool> holdsValues_;
  /// These are of the words in each column.
  std::vector<std::set<std::string>> patterns_;
};

}  // namespace

std::size_t countUnitRows(const std::vector<std::string>& names, Records records, const Notation& notation,
                          bool quotesMarkText) {
  constexpr std::size_t mostRows = 5;
  if (names.size() < 2) return 0;
  std::size_t count = countRowsToIndexNames(names, records.first(std::min(mostRows + 1, records.size())));
  if (count > 0) return count;
  while (count < mostRows && count + 1 < records.size() &&
         std::ranges::none_of(records[count].fields, isValue))
    ++count;
  for (; count > 0; --count) {
    const UnitRowJudge judge(names, records.subspan(count), quotesMarkText);
    const auto mayBeData = [&](const Record& record) { return judge.mayBeData(record, notation); };
    if (std::ranges::none_of(records.first(count), mayBeData) && judge.namesOrMeasures(records[count - 1]))
      break;
  }
  return count > 0 && names.front().empty() && namesIndex(records[count]) ? count + 1 : count;
}

}  // namespace warplens::io
