#include "app/io/xlsx/workbook.hpp"

#include <map>

#include "app/io/basics/names.hpp"
#include "app/io/basics/values.hpp"
#include "base/error.hpp"

namespace warplens::io {
namespace {

constexpr std::size_t escapeLength = 7;

struct Relation {
  std::string kind;
  std::string file;
};

/// Gives a part's relations by their ids. An empty `owner` stands for the package itself.
std::map<std::string, Relation> relationsOf(const Package& package, const std::filesystem::path& owner) {
  std::map<std::string, Relation> relations;
  const auto take = [&](std::string_view element, XmlListener::Attributes attributes) {
    if (element != "Relationship") return;
    relations[std::string(attributes["Id"])] = {
        std::filesystem::path(attributes["Type"]).filename(),
        (owner.parent_path() / attributes["Target"]).lexically_normal().relative_path()};
  };
  package.parse(owner.parent_path() / "_rels" / (owner.filename().string() + ".rels"), {take});
  return relations;
}

std::string fileOfKind(const std::map<std::string, Relation>& relations, std::string_view kind) {
  for (const auto& [id, relation] : relations) {
    if (relation.kind == kind) return relation.file;
  }
  return {};
}

/// Tells how a number is shown by a format such as "dd/mm/yyyy", "[h]:mm" or `0.0" days"`.
Shown shownByCode(std::string_view code) {
  std::string letters;
  while (!code.empty()) {
    const char letter = code.front();
    std::size_t length = std::string_view("\\_*").find(letter) == std::string_view::npos ? 1 : 2;
    if (letter == '"' || letter == '[')
      length = std::min(code.find(letter == '"' ? '"' : ']', 1), code.size()) + 1;
    if (isOneOf(code.substr(0, length), {"[h]", "[hh]", "[m]", "[mm]", "[s]", "[ss]"}))
      return Shown::asDuration;
    if (length == 1) letters += letter;
    code.remove_prefix(std::min(length, code.size()));
  }
  const auto hasAnyOf = [&](const char* some) { return letters.find_first_of(some) != std::string::npos; };
  if (hasAnyOf("yYdD")) return Shown::asDate;
  if (hasAnyOf("hHsS")) return Shown::asTimeOfDay;
  return hasAnyOf("mM") ? Shown::asDate : Shown::asNumber;
}

/// The formats that need no code. Those from 27 on, but for 45 to 47, are East Asian.
Shown shownById(int id) {
  if ((id >= 18 && id <= 21) || id == 32 || id == 33 || id == 45 || id == 47) return Shown::asTimeOfDay;
  if (id == 46) return Shown::asDuration;
  const bool isDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  return isDate ? Shown::asDate : Shown::asNumber;
}

std::vector<Shown> readStyles(const Package& package, const std::string& file) {
  std::map<int, Shown> ofCodes;
  std::vector<Shown> styles;
  bool inCellStyles = false;
  const auto start = [&](std::string_view element, XmlListener::Attributes attributes) {
    const int id = parsePlain<int>(attributes["numFmtId"]).value_or(0);
    if (element == "numFmt") ofCodes[id] = shownByCode(attributes["formatCode"]);
    if (element == "xf" && inCellStyles) {
      const Shown shown = ofCodes.contains(id) ? ofCodes[id] : shownById(id);
      const bool isMarked = shown == Shown::asNumber && isOneOf(attributes["quotePrefix"], {"1", "true"});
      styles.push_back(isMarked ? Shown::asMarkedText : shown);
    }
    if (element == "cellXfs") inCellStyles = true;
  };
  const auto end = [&](std::string_view element, std::string_view /*text*/) {
    if (element == "cellXfs") inCellStyles = false;
  };
  if (package.has(file)) package.parse(file, {start, end});
  return styles;
}

std::vector<std::string> readStrings(const Package& package, const std::string& file) {
  std::vector<std::string> strings;
  RichText text;
  const auto start = [&](std::string_view element, XmlListener::Attributes /*attributes*/) {
    text.start(element);
  };
  const auto end = [&](std::string_view element, std::string_view inside) {
    text.end(element, inside);
    if (element == "si") strings.push_back(text.take());
  };
  if (package.has(file)) package.parse(file, {start, end});
  return strings;
}

}  // namespace

Workbook Workbook::of(const Package& package) {
  if (!package.has("_rels/.rels")) throw Error("this is no XLSX workbook");
  const std::string file = fileOfKind(relationsOf(package, ""), "officeDocument");
  if (!hasExtension(file, ".xml")) throw Error("this is no XLSX workbook");
  std::map<std::string, Relation> relations = relationsOf(package, file);

  Workbook book{.strings = readStrings(package, fileOfKind(relations, "sharedStrings")),
                .styles = readStyles(package, fileOfKind(relations, "styles"))};
  const auto take = [&](std::string_view element, XmlListener::Attributes attributes) {
    if (element == "workbookPr" && isOneOf(attributes["date1904"], {"1", "true"})) book.countsFrom1904 = true;
    if (element != "sheet") return;
    const Relation& relation = relations[std::string(attributes["id"])];
    if (relation.kind != "worksheet") return;
    book.sheets.push_back({unescaped(attributes["name"]), relation.file,
                           isOneOf(attributes["state"], {"hidden", "veryhidden"})});
  };
  package.parse(file, {take});
  if (book.sheets.empty()) throw Error("it has no sheet of cells");
  return book;
}

void RichText::end(std::string_view element, std::string_view text) {
  if (element == "t" && !isPhonetic_) text_ += unescaped(text);
  if (element == "rPh") isPhonetic_ = false;
}

bool startsWithEscape(std::string_view text) {
  if (text.size() < escapeLength || !text.starts_with("_x") || text[6] != '_') return false;
  const bool isAscii = text.starts_with("_x00") && text[4] >= '0' && text[4] <= '7' &&
                       std::isxdigit(static_cast<unsigned char>(text[5])) != 0;
  return isAscii || isOneOf(text.substr(2, 4), {"fffe", "ffff"});
}

std::string unescaped(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const bool isEscape = startsWithEscape(text);
    unsigned code = 0;
    if (isEscape) std::from_chars(&text[2], &text[6], code, 16);
    if (code >= 0xFFFE) {
      plain += code == 0xFFFE ? "\uFFFE" : "\uFFFF";
    } else if (!isEscape || code != 0) {
      plain += isEscape ? static_cast<char>(code) : text.front();
    }
    text.remove_prefix(isEscape ? escapeLength : 1);
  }
  return plain;
}

}  // namespace warplens::io
