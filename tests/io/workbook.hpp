// Workbooks from bare XML.
#pragma once

#include <format>

#include "app/io/xlsx/package.hpp"

namespace warplens::test {

struct WorkbookParts {
  struct Sheet {
    std::string name;
    std::string rows;
    std::string state = "visible";
  };

  std::vector<Sheet> sheets;
  std::string strings;
  /// Of style 4. Styles 1 to 3 are a date, a date with a time, and a time of day.
  std::string ownFormat = "0.0";
  bool countsFrom1904 = false;
};

inline void writeWorkbook(const std::filesystem::path& path, const WorkbookParts& parts) {
  const auto relation = [](std::string_view id, std::string_view kind, std::string_view target) {
    return std::format(R"(<Relationship Id="{}" Type="x/{}" Target="{}"/>)", id, kind, target);
  };
  std::vector<io::PackageEntry> entries;
  std::string list;
  std::string relations =
      relation("a", "styles", "styles.xml") + relation("b", "sharedStrings", "/xl/texts.xml");
  for (const auto& [name, rows, state] : parts.sheets) {
    const std::string file = std::format("{}.xml", entries.size());
    list += std::format(R"(<x:sheet name="{}" state="{}" r:id="{}"/>)", name, state, file);
    relations += relation(file, "worksheet", file);
    entries.push_back({"xl/" + file, "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"});
  }
  entries.insert(
      entries.end(),
      {{"_rels/.rels",
        "<Relationships>" + relation("a", "officeDocument", "xl/book.xml") + "</Relationships>"},
       {"xl/_rels/book.xml.rels", "<Relationships>" + relations + "</Relationships>"},
       {"xl/book.xml", std::format(R"(<x:workbook><x:workbookPr date1904="{}"/>{}</x:workbook>)",
                                   parts.countsFrom1904, list)},
       {"xl/texts.xml", "<sst>" + parts.strings + "</sst>"},
       {"xl/styles.xml", std::format(R"(<styleSheet><numFmt numFmtId="170" formatCode="{}"/><cellXfs><xf/>)"
                                     R"(<xf numFmtId="14"/><xf numFmtId="22"/><xf numFmtId="21"/>)"
                                     R"(<xf numFmtId="170"/></cellXfs></styleSheet>)",
                                     parts.ownFormat)}});
  io::writePackage(Executor(Device::cpu), path, entries);
}

}  // namespace warplens::test
