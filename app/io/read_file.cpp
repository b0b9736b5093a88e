#include <clocale>
#include <format>

#include "app/io/basics/errors.hpp"
#include "app/io/dicom/dicom.hpp"
#include "app/io/files.hpp"
#include "app/io/folders.hpp"
#include "app/io/images/images.hpp"
#include "app/io/tables/columns.hpp"
#include "app/io/text/text_file.hpp"
#include "app/io/volumes/raw.hpp"
#include "base/time_zone.hpp"

namespace warplens::io {
namespace {

/// While it lives, C libraries on this thread read "0.5" as a half, whatever the program's locale.
class PlainLocale {
 public:
  PlainLocale() : before_(uselocale(plain())) {}
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;
  ~PlainLocale() { uselocale(before_); }

 private:
  static locale_t plain() {
    static auto* const locale = newlocale(LC_ALL_MASK, "C", nullptr);
    return locale;
  }

  locale_t before_;
};

/// Bare voxels often lie beside a header of the same name.
Dataset readRawOrItsHeader(Reading& reading) {
  for (const char* extension : {".mhd", ".nhdr", ".hdr", ".hdr.gz"}) {
    std::filesystem::path header = withoutGz(reading.path).replace_extension(extension);
    if (!exists(header)) continue;
    reading.heed({"raw-shape", "raw-type"});
    reading.notes.push_back({std::format("it was read through {}", header.filename().string()), "raw-shape"});
    reading.path = header;
    return naming(header.filename(), [&] { return handlersOf(*fileTypeOf(header)).read(reading); });
  }
  return readRaw(reading);
}

Dataset readAnyFile(Reading& reading) {
  const ReadOptions& options = reading.options;
  const std::filesystem::path& path = reading.path;
  if (file_size(path) == 0) throw Error("the file is empty");
  if (options.raw.shape) return readRaw(reading);
  const FileType* format = fileTypeOf(path);
  if (format != nullptr && !format->canRead()) throw Error("a surface can be exported, but not opened");
  if (format != nullptr && format->codec != Codec::raw) return handlersOf(*format).read(reading);
  if (isDicom(path)) return readDicom(reading);
  if (format != nullptr) return readRawOrItsHeader(reading);
  if (options.delimiter || options.encoding || !path.has_extension()) return readText(reading);

  if (hasExtension(path, ".xls") || hasExtension(path, ".xlsb") || hasExtension(path, ".ods"))
    throw Error("this kind of workbook is not supported; save it as .xlsx or .csv");
  if (startsAsText(path)) return readText(reading);
  reading.heed({"delimiter", "raw-shape", "raw-type"});
  throw ParameterError("delimiter",
                       "its format is not supported. If it is a table in plain text, name its delimiter; if "
                       "it is bare voxels, give their shape");
}

void replaceUnknownZone(Reading& reading, Column& column) {
  try {
    std::ignore = TimeZone(column.timeZone);
  } catch (const Error& error) {
    reading.notes.push_back(
        {std::format("in column \"{}\", {}, so its times are shown in UTC", column.name, error.what())});
    column.timeZone = "UTC";
  }
}

void settleColumns(Reading& reading, Table& table) {
  for (Column& column : table.columns) {
    replaceUnknownZone(reading, column);
    column = retyped(reading, column, {});
    if (column.timeZone.empty()) continue;
    reading.heed({"utc"});
    if (reading.options.showsUtc) column.timeZone = "UTC";
  }
}

bool isLoneSlice(const Reading& reading) {
  const ReadOptions& options = reading.options;
  return reading.found.shape[2] == 1 && !options.ranges[2] && options.stride[2] == 1 &&
         mayBeSlice(reading.path);
}

Contents readContents(Reading& reading) {
  const PlainLocale locale;
  const std::string name = (reading.path / "").parent_path().filename();
  Dataset data = is_directory(reading.path) ? readFolder(reading) : readAnyFile(reading);
  if (auto* table = std::get_if<Table>(&data)) {
    settleColumns(reading, *table);
  } else if (isLoneSlice(reading)) {
    reading.notes.push_back({"it is a single slice; to get a whole stack, open its folder"});
  }
  for (Note& note : reading.notes)
    note.text = reading.isPreview ? note.text : std::format("{}: {}", name, note.text);
  return {.data = std::move(data),
          .notes = std::move(reading.notes),
          .channels = std::move(reading.channels),
          .channel = reading.options.channel.value_or(0)};
}

}  // namespace

Contents readFile(const Executor& executor, const std::filesystem::path& path, const ReadOptions& options,
                  const FirstColumnsSink& showFirstColumns) {
  Reading reading{executor, path, options};
  if (showFirstColumns && executor.shards().isAlone()) {
    reading.showFirstColumns = [&](Table first, Index columnsToCome) {
      Reading unheard = reading;  // The notes are made again for the whole table.
      settleColumns(unheard, first);
      showFirstColumns(std::move(first), columnsToCome);
    };
  }
  Contents contents;
  executor.shards().together([&] { contents = naming(path, [&] { return readContents(reading); }); });
  return contents;
}

FilePreview previewFile(const Executor& executor, const std::filesystem::path& path,
                        const ReadOptions& options) {
  const Executor alone = executor.alone();
  Reading reading{alone, path, options, true};
  FilePreview preview;
  try {
    preview.contents = naming(path.filename(), [&] { return readContents(reading); });
  } catch (const ParameterError& error) {
    preview.error = error;
  } catch (const Error& error) {
    preview.error.emplace("", error.what());
  }
  preview.found = std::move(reading.found);
  return preview;
}

}  // namespace warplens::io
