#include "app/gui/batch/find_inputs.hpp"

#include <QDir>
#include <set>

#include "app/io/basics/file_types.hpp"
#include "app/model/stand_ins.hpp"
#include "base/error.hpp"

namespace warplens::gui {
namespace {

using Path = std::filesystem::path;

bool isThere(const Path& path) {
  return QFileInfo(path).exists();
}

bool hasCodec(const Path& file, io::Codec codec) {
  const io::FileType* type = io::fileTypeOf(file);
  return type != nullptr && type->codec == codec;
}

bool isZarr(const Path& folder) {
  return io::hasExtension(folder, ".zarr") || isThere(folder / "zarr.json") || isThere(folder / ".zgroup") ||
         isThere(folder / ".zarray");
}

/// Such voxels are read through their header, which is listed in their place.
bool hasHeader(const Path& file) {
  return hasCodec(file, io::Codec::raw) &&
         std::ranges::any_of(std::array{".mhd", ".nhdr", ".hdr", ".hdr.gz"}, [&](const char* extension) {
           return isThere(io::withoutGz(file).replace_extension(extension));
         });
}

bool mayHold(const Path& file, DataKind kind) {
  const io::FileType* type = io::fileTypeOf(file);
  if (type == nullptr) return kind == DataKind::volume && io::isDicom(file);
  if (type->codec == io::Codec::npy || type->codec == io::Codec::hdf5) return true;
  const bool isTable = type->canWrite(DataKind::table) || type->codec == io::Codec::xlsx;
  return type->canRead() && isTable == (kind == DataKind::table) && !hasHeader(file);
}

class InputFinder {
 public:
  InputFinder(const InputSearch& search, std::stop_token stop) : search_(&search), stop_(std::move(stop)) {}

  void add(const Path& path) {
    if (seen_.insert(path).second) found_.push_back(path);
  }

  void addFolder(const Path& folder) {
    // A link may lead back to a folder above it.
    if (!entered_.insert(QFileInfo(folder).filesystemCanonicalFilePath()).second) return;
    if (isZarr(folder)) {
      if (search_->kind == DataKind::volume) add(folder);
      return;
    }
    io::Paths files = list(folder, QDir::Files);
    std::erase_if(files, [&](const Path& file) { return !isInput(file); });
    const io::Paths folders = list(folder, QDir::Dirs | QDir::NoDotAndDotDot);
    if (search_->kind == DataKind::table && search_->joinsParts && isTableOfParts(files, folders)) {
      add(folder);
      return;
    }
    if (search_->kind == DataKind::volume && takeSlices(files)) add(folder);
    for (const Path& file : files) add(file);
    for (const Path& inner : folders) {
      // An earlier batch has left its results there.
      if (!isThere(inner / model::perFileName)) addFolder(inner);
    }
  }

  [[nodiscard]] const io::Paths& found() const { return found_; }

 private:
  static io::Paths list(const Path& folder, QDir::Filters filters) {
    io::Paths paths;
    for (const QString& name : QDir(folder).entryList(filters)) paths.push_back(folder / name.toStdString());
    io::sortNaturally(paths);
    return paths;
  }

  static bool isTableOfParts(const io::Paths& files, const io::Paths& folders) {
    return std::ranges::any_of(files, [](const Path& file) { return hasCodec(file, io::Codec::parquet); }) ||
           std::ranges::any_of(folders, [](const Path& inner) {
             return inner.filename().native().find('=') != std::string::npos;
           });
  }

  [[nodiscard]] bool isInput(const Path& file) const {
    if (stop_.stop_requested()) throw Cancelled{};
    return mayHold(file, search_->kind) && !io::replacesInput(file, search_->passedOver);
  }

  /// If some of the files are the slices of one scan, takes them out and gives true.
  bool takeSlices(io::Paths& files) const {
    const auto isSlice = [&](const Path& file) {
      return (search_->joinsParts && io::mayBeSlice(file)) || io::isDicom(file);
    };
    return std::ranges::count_if(files, isSlice) > 1 && std::erase_if(files, isSlice) > 0;
  }

  const InputSearch* search_;
  std::stop_token stop_;
  io::Paths found_;
  std::set<Path> seen_;
  std::set<Path> entered_;
};

}  // namespace

io::Paths findInputs(const io::Paths& chosen, const InputSearch& search, const std::stop_token& stop) {
  InputFinder finder(search, stop);
  for (const Path& path : chosen) QFileInfo(path).isDir() ? finder.addFolder(path) : finder.add(path);
  return finder.found();
}

}  // namespace warplens::gui
