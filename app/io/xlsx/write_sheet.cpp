// Spreadsheet libraries write 15 or 16 digits, which is too few for a float64 to come back the same.
#include <format>

#include "app/io/funnel.hpp"
#include "app/io/xlsx/workbook.hpp"
#include "app/io/xlsx/xlsx.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "base/time_zone.hpp"
#include "base/words.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::io {
namespace {

constexpr std::string_view mainSchema = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr std::string_view relationSchema =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
constexpr std::string_view declaration = R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)";

/// Positions among the cell formats of `stylesXml`.
enum class Style : std::uint8_t { plain, heading, date, timestamp, text };

std::string stylesXml() {
  return std::format(
      R"(<styleSheet xmlns="{}"><numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy\-mm\-dd"/>)"
      R"(<numFmt numFmtId="165" formatCode="yyyy\-mm\-dd\ hh:mm:ss"/></numFmts><fonts count="2">)"
      R"(<font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font>)"
      R"(</fonts><fills count="2"><fill><patternFill patternType="none"/></fill>)"
      R"(<fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders>)"
      R"(<cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="5"><xf xfId="0"/>)"
      R"(<xf xfId="0" fontId="1" applyFont="1" quotePrefix="1"/><xf xfId="0" numFmtId="164" applyNumberFormat="1"/>)"
      R"(<xf xfId="0" numFmtId="165" applyNumberFormat="1"/><xf xfId="0" quotePrefix="1"/></cellXfs>)"
      R"(<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>)",
      mainSchema);
}

std::string contentTypesXml() {
  return std::format(
      R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
      R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
      R"(<Override PartName="/xl/workbook.xml" ContentType="{0}.sheet.main+xml"/>)"
      R"(<Override PartName="/xl/styles.xml" ContentType="{0}.styles+xml"/>)"
      R"(<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{0}.worksheet+xml"/></Types>)",
      "application/vnd.openxmlformats-officedocument.spreadsheetml");
}

/// Each is a kind, which is also its id, and a file.
std::string relationsXml(std::initializer_list<std::array<std::string_view, 2>> relations) {
  std::string xml = R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)";
  for (const auto& [kind, file] : relations)
    xml += std::format(R"(<Relationship Id="{1}" Type="{0}/{1}" Target="{2}"/>)", relationSchema, kind, file);
  return xml + "</Relationships>";
}

std::string workbookXml() {
  return std::format(R"(<workbook xmlns="{}" xmlns:r="{}"><sheets>)"
                     R"(<sheet name="Sheet1" sheetId="1" r:id="worksheet"/></sheets></workbook>)",
                     mainSchema, relationSchema);
}

std::string columnLetters(std::size_t column) {
  return (column < 26 ? "" : columnLetters(column / 26 - 1)) + static_cast<char>('A' + column % 26);
}

/// Gives the XML that follows a cell's reference. An inline string is never run as a formula.
std::string textCell(std::string_view text, Style style = Style::plain) {
  constexpr std::size_t longestCell = 32'767;
  if (letterCount(text) > longestCell)
    throw Error("a cell of a sheet holds at most 32,767 letters; write CSV or Parquet");
  std::string xml =
      std::format(R"( s="{}" t="inlineStr"><is><t xml:space="preserve">)", static_cast<int>(style));
  for (; !text.empty(); text.remove_prefix(1)) {
    const auto byte = static_cast<unsigned char>(text.front());
    if (std::string_view("&<>\t\n\r").find(text.front()) != std::string_view::npos) {
      xml += std::format("&#{};", byte);
    } else if (byte < ' ' || startsWithEscape(text)) {
      xml += std::format("_x{:04X}_", byte);
    } else if (text.starts_with("\uFFFE") || text.starts_with("\uFFFF")) {
      xml += text.starts_with("\uFFFE") ? "_xFFFE_" : "_xFFFF_";  // XML has no place for these two.
      text.remove_prefix(2);
    } else {
      xml += text.front();
    }
  }
  return xml + "</t></is></c>";
}

/// A sheet has no zones, so it gets the time on the local clock.
std::string timeCell(const Column& column, Index row) {
  const ArrayView values = column.values.view();
  const double instant = values.value(row) * secondsPerUnit(column.kind);
  const Index offset = TimeZone(column.timeZone).offsetAt(std::llround(std::floor(instant)));
  const double serial = (instant + static_cast<double>(offset)) / secondsPerDay + serialOf1970;
  const Index ticksPerMillisecond = std::max(1LL, std::llround(1e-3 / values.rescale.slope));
  constexpr double latestSerial = 2'950'000;
  if (serial < serialOfMarch1900 || serial > latestSerial ||
      values.stored<Index>(row) % ticksPerMillisecond != 0)
    return textCell(formatCell(column, row));
  return std::format(R"( s="{}"><v>{}</v></c>)",
                     static_cast<int>(column.kind == ColumnKind::date ? Style::date : Style::timestamp),
                     serial);
}

std::string valueCell(const Column& column, Index row) {
  const ArrayView values = column.values.view();
  if (column.kind == ColumnKind::text) return textCell(formatCell(column, row), Style::text);
  if (holdsTimes(column.kind)) return timeCell(column, row);
  if (column.kind == ColumnKind::boolean)
    return std::format(R"( t="b"><v>{}</v></c>)", values.stored<int>(row));
  constexpr double sixteenDigits = 1e15;
  const bool fits = std::abs(values.value(row)) < (isFloat(values.type) ? infinity : sixteenDigits);
  return fits ? std::format("><v>{}</v></c>", formatCell(column, row)) : textCell(formatCell(column, row));
}

/// `cellAt` gives nothing for an empty cell.
template <class CellAt>
std::string rowXml(const Table& table, Index number, const CellAt& cellAt) {
  std::string cells;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    if (const std::string cell = cellAt(table.columns[i]); !cell.empty())
      cells += std::format(R"(<c r="{}{}"{})", columnLetters(i), number, cell);
  }
  // Readers pass over an empty row.
  if (cells.empty()) cells = std::format(R"(<c r="A{}" t="e"><v>#N/A</v></c>)", number);
  return std::format(R"(<row r="{}">{}</row>)", number, cells);
}

std::string sheetStart(const Table& table, Index rows) {
  std::string widths;
  for (std::size_t i = 1; const Column& column : table.columns) {
    const std::size_t least = column.kind == ColumnKind::timestamp ? 20 : 12;
    widths += std::format(R"(<col min="{0}" max="{0}" width="{1}" customWidth="1"/>)", i++,
                          std::clamp<std::size_t>(column.name.size() + 2, least, 40));
  }
  return std::format(
      R"({}<worksheet xmlns="{}"><dimension ref="A1:{}{}"/><sheetViews><sheetView workbookViewId="0">)"
      R"(<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>)"
      R"(<cols>{}</cols><sheetData>{})",
      declaration, mainSchema, columnLetters(table.columns.size() - 1), rows + 1, widths,
      rowXml(table, 1, [](const Column& column) { return textCell(column.name, Style::heading); }));
}

std::string sheetXml(const Executor& executor, const Table& table, Index rows) {
  const Index step = std::max<Index>(1, (1 << 16) / std::ssize(table.columns));
  std::string xml = sheetStart(table, rows);
  funnelPages(executor, table, step, [&](const Table& page, Index first) {
    requireHostMemory(3 * std::ssize(xml));
    for (Index row = 0; row < page.rows(); ++row) {
      xml += rowXml(page, first + row + 2, [row](const Column& column) {
        return column.values.view().isMissing(row) ? "" : valueCell(column, row);
      });
    }
  });
  xml += "</sheetData></worksheet>";
  return xml;
}

}  // namespace

void writeXlsx(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  const auto& table = std::get<Table>(data);
  const Index rows = totalRows(executor, table);
  if (rows >= sheetRows || std::ssize(table.columns) > maxColumns) {
    throw Error(std::format("a sheet holds {} of {}, and this table has {} of {}; write CSV or Parquet",
                            formatCount(sheetRows - 1, "row"), formatCount(maxColumns, "column"),
                            formatCount(rows), formatCount(std::ssize(table.columns))));
  }
  std::vector<PackageEntry> entries{
      {"[Content_Types].xml", contentTypesXml()},
      {"_rels/.rels", relationsXml({{"officeDocument", "xl/workbook.xml"}})},
      {"xl/workbook.xml", workbookXml()},
      {"xl/_rels/workbook.xml.rels",
       relationsXml({{"worksheet", "worksheets/sheet1.xml"}, {"styles", "styles.xml"}})},
      {"xl/styles.xml", stylesXml()}};
  for (PackageEntry& entry : entries) entry.xml.insert(0, declaration);
  entries.push_back({"xl/worksheets/sheet1.xml", sheetXml(executor, table, rows)});
  if (executor.shards().isFirst()) writePackage(executor, path, entries);
}

}  // namespace warplens::io
