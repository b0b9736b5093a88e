#include "app/model/source_fields.hpp"

namespace warplens::model {
namespace {

std::vector<Field> partFields() {
  return {{.id = "sheet",
           .label = "Sheet",
           .help = "The sheet of a workbook, by its name or its position from 0; the first by default",
           .kind = FieldKind::text,
           .isListedByFile = true},
          {.id = "dataset",
           .label = "Data set",
           .help = "The data set of an HDF5 file, or the array of a VTI file or a Zarr group",
           .kind = FieldKind::text,
           .isListedByFile = true},
          {.id = "series",
           .label = "Series",
           .help = "The series in a folder of slices, or the image in a TIFF file or an OME-Zarr, from 0",
           .kind = FieldKind::text,
           .isListedByFile = true},
          {.id = "level",
           .label = "Level",
           .help = "The level of detail of an OME-Zarr, from 0; the finest by default",
           .kind = FieldKind::text,
           .isListedByFile = true}};
}

std::vector<Field> textFields() {
  return {
      {.id = "delimiter",
       .label = "Delimiter",
       .help = "What separates the fields of a text file: one character, tab or whitespace",
       .kind = FieldKind::text,
       .choices = {{",", "Comma"},
                   {";", "Semicolon"},
                   {"tab", "Tab"},
                   {"|", "Vertical bar"},
                   {"whitespace", "Spaces"}}},
      {.id = "decimal",
       .label = "Decimal mark",
       .help = "The decimal mark of a text file",
       .kind = FieldKind::choice,
       .choices = {{".", "Point (1,234.5)"}, {",", "Comma (1.234,5)"}}},
      {.id = "date-order",
       .label = "Dates",
       .help = "Whether a date such as 03/04/25 has the day, the month or the year first",
       .kind = FieldKind::choice,
       .choices = {{"dmy", "Day first: 31/12/2025"},
                   {"mdy", "Month first: 12/31/2025"},
                   {"ymd", "Year first: 25/12/31"}}},
      {.id = "header",
       .label = "Header",
       .help = "Whether the first row names the columns",
       .kind = FieldKind::choice,
       .choices = {{"yes", "In the first row"}, {"no", "None"}}},
      {.id = "skip-rows",
       .label = "Skip rows",
       .help = "Lines to skip at the top of a text file or a sheet",
       .kind = FieldKind::integer,
       .min = 0,
       .max = 1e15},
      {.id = "skip-footer",
       .label = "Skip at end",
       .help = "Lines to skip at the end of a text file or a sheet; 0 keeps a row of totals",
       .kind = FieldKind::integer,
       .min = 0,
       .max = 1e15},
      {.id = "encoding",
       .label = "Encoding",
       .help = "The encoding of a text file, such as windows-1252 or utf-16; UTF-8 by default",
       .kind = FieldKind::text,
       .choices = {{"utf-8", "UTF-8"},
                   {"utf-16", "UTF-16"},
                   {"windows-1252", "Western (windows-1252)"},
                   {"windows-1250", "Central European (windows-1250)"},
                   {"windows-1251", "Cyrillic (windows-1251)"},
                   {"macintosh", "Old Mac (macintosh)"},
                   {"gb18030", "Chinese (gb18030)"},
                   {"cp932", "Japanese (cp932)"},
                   {"cp949", "Korean (cp949)"}}},
      {.id = "missing",
       .label = "Missing values",
       .help = "What stands for a missing value in a text file, in place of NA, NaN and the like",
       .kind = FieldKind::text,
       .count = Field::anyCount},
      {.id = "quotes",
       .label = "Quotes",
       .help = "Whether quoted cells are text, and the apostrophe before a formula is removed; detected "
               "from the file by default",
       .kind = FieldKind::choice,
       .choices = {{"text", "Quoted cells are text"}, {"ignore", "Ignore"}}},
      {.id = "skip-ragged",
       .label = "Skip ragged rows",
       .help = "Leave out the rows of a text file that have too few or too many fields",
       .defaultValue = false,
       .remedy = "Skip such rows"},
      {.id = "strays-missing",
       .label = "Treat stray words as missing",
       .help =
           "Read a few words among numbers or dates as missing, and so whatever does not fit a given type",
       .defaultValue = false,
       .remedy = "Treat as missing"}};
}

std::vector<Field> columnFields() {
  return {{.id = "transpose",
           .label = "Transpose",
           .help = "Read a 2D array with its rows as the table's columns",
           .defaultValue = false,
           .remedy = "Transpose"},
          {.id = "utc",
           .label = "Times in UTC",
           .help = "Show times that have a time zone in UTC, and take their hours and days there",
           .defaultValue = false},
          {.id = readColumnsId,
           .label = "Columns",
           .help = "Read only these columns",
           .kind = FieldKind::text,
           .count = Field::anyCount,
           .inForm = false},
          {.id = typesId,
           .label = "Types",
           .help = "Types for columns, as in zip=text,age=uint8: those that info shows",
           .kind = FieldKind::text,
           .count = Field::anyCount,
           .inForm = false}};
}

Field indexField(std::string id, std::string label, std::string help, int count = 1, double min = 0) {
  return {.id = std::move(id),
          .label = std::move(label),
          .help = std::move(help),
          .kind = FieldKind::integer,
          .count = count,
          .min = min,
          .max = 1e15};
}

std::vector<Field> rawFields() {
  Field type{.id = "raw-type",
             .label = "Type",
             .help = "The type of a raw volume's voxels",
             .kind = FieldKind::choice};
  for (const std::string_view name : io::columnTypeNames) {
    if (io::scalarTypeNamed(name)) type.choices.push_back({name, std::string(name)});
  }
  return {indexField("raw-shape", "Shape", "Read the file as bare voxels, so many along x, y and z", 3, 1),
          type,
          {.id = "raw-endian",
           .label = "Byte order",
           .help = "The byte order of a raw volume",
           .kind = FieldKind::choice,
           .defaultValue = "little",
           .choices = {{"little", "Little-endian"}, {"big", "Big-endian"}}},
          indexField("raw-offset", "Header bytes", "Bytes to skip at the start of a raw volume")};
}

std::vector<Field> voxelFields() {
  std::vector fields{indexField("channel", "Channel", "The channel of a volume that has several, from 0"),
                     indexField("frame", "Frame", "The frame of a series of volumes, from 0")};
  for (const char axis : {'x', 'y', 'z'}) {
    fields.push_back(indexField(
        std::format("read-{}", axis), std::format("Along {}", axis),
        std::format("Read only the voxels from the first {} to the last, both included", axis), 2));
  }
  fields.push_back(
      indexField("stride", "Stride", "Read every nth voxel along x, y and z, or one n for all three", 3, 1));
  fields.back().oneForAll = true;
  fields.insert(fields.end(), {spacingField(), unitField()});
  return fields;
}

}  // namespace

std::span<const Field> fileFields() {
  static const std::vector<Field> fields = [] {
    std::vector<Field> all;
    for (const auto group : {partFields, textFields, columnFields, rawFields, voxelFields})
      std::ranges::move(group(), std::back_inserter(all));
    return all;
  }();
  return fields;
}

}  // namespace warplens::model
