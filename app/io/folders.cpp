#include "app/io/folders.hpp"

#include "app/io/dicom/dicom.hpp"
#include "app/io/files.hpp"
#include "app/io/images/images.hpp"
#include "app/io/tables/delta.hpp"
#include "app/io/tables/parquet.hpp"
#include "app/io/zarr/zarr.hpp"

namespace warplens::io {
namespace {

struct Listing {
  Paths dicom;
  Paths parts;
  Paths slices;
  Paths unknown;

  void add(const std::filesystem::path& file, bool isAtTop) {
    const FileType* format = fileTypeOf(file);
    const auto read = format != nullptr && !hasExtension(file, ".img") ? handlersOf(*format).read : nullptr;
    if (read == readTiff || read == readPng) {
      if (isAtTop) slices.push_back(file);
    } else if (read == readDicom || (read == nullptr && isDicom(file))) {
      dicom.push_back(file);
    } else if (read == readParquet || (read == nullptr && hasSignature(file, 0, "PAR1"))) {
      parts.push_back(file);
    } else if (read == nullptr) {
      unknown.push_back(file);
    }
  }

  /// A file that is numbered like these is one of them, even if it has lost its start.
  void addNamesakes(Paths& files) const {
    const auto patternInFolder = [](const std::filesystem::path& file) {
      return file.parent_path() / patternOf(file);
    };
    std::set<std::filesystem::path> patterns;
    std::ranges::transform(files, std::inserter(patterns, patterns.end()), patternInFolder);
    std::ranges::copy_if(unknown, std::back_inserter(files),
                         [&](const auto& file) { return patterns.contains(patternInFolder(file)); });
  }
};

Listing listFolder(const Reading& reading) {
  Listing listing;
  using Walk = std::filesystem::recursive_directory_iterator;
  for (Walk entry(reading.path, std::filesystem::directory_options::skip_permission_denied); entry != Walk();
       ++entry) {
    reading.executor.report("Listing the folder", 0, 1);
    const std::string name = entry->path().filename();
    // Spark keeps its logs, summaries and unfinished parts under such names.
    const bool isAside = name.starts_with('_') && name.find_first_of("=0123456789") == std::string::npos;
    std::error_code unreadable;
    if (name.starts_with('.') || isAside) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(unreadable)) {
      listing.add(entry->path(), entry.depth() == 0);
    }
  }
  return listing;
}

}  // namespace

Dataset readFolder(Reading& reading) {
  if (isZarrFolder(reading.path)) return readZarr(reading);
  Listing listing = listFolder(reading);
  Paths& most = *std::ranges::max({&listing.dicom, &listing.parts, &listing.slices}, {},
                                  [](const Paths* files) { return files->size(); });
  if (most.empty())
    throw Error("this folder has no TIFF or PNG slices, DICOM files or Parquet parts, and is no Zarr");
  listing.addNamesakes(most);
  sortNaturally(most);
  if (&most == &listing.dicom) return readDicomSeries(reading, most);
  return &most == &listing.parts ? readParquetParts(reading, presentParts(reading, most))
                                 : readSlices(reading, most);
}

}  // namespace warplens::io
