// What a folder stands for in a batch.
#include <set>

#include "app/io/basics/file_types.hpp"
#include "app/model/stand_ins.hpp"
#include "app/remote/files/file_answers.hpp"

namespace warplens::remote {
namespace {

using Path = std::filesystem::path;

bool isThere(const Path& path) {
  std::error_code absent;
  return exists(path, absent);
}

bool hasCodec(const Path& file, io::Codec codec) {
  const io::FileType* type = io::fileTypeOf(file);
  return type != nullptr && type->codec == codec;
}

bool isZarr(const Path& folder) {
  return io::hasExtension(folder, ".zarr") || isThere(folder / "zarr.json") || isThere(folder / ".zgroup") ||
         isThere(folder / ".zarray");
}

/// A raw file with a header beside it is read through that header, which is listed in its place.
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
  InputFinder(const model::InputSearch& search, std::function<void()> checkStop)
      : search_(&search), checkStop_(std::move(checkStop)) {}

  void add(const Path& path) {
    if (seen_.insert(path).second) found_.push_back(path);
  }

  void addFolder(const Path& folder) {
    // A link may lead back to a folder above it.
    if (std::error_code absent; !entered_.insert(canonical(folder, absent)).second) return;
    if (isZarr(folder)) {
      if (search_->kind == DataKind::volume) add(folder);
      return;
    }
    io::Paths files = list(folder, std::filesystem::file_type::regular);
    std::erase_if(files, [&](const Path& file) { return !isInput(file); });
    const io::Paths folders = list(folder, std::filesystem::file_type::directory);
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
  static io::Paths list(const Path& folder, std::filesystem::file_type type) {
    io::Paths paths;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
      if (entry.status(unreadable).type() == type && !entry.path().filename().native().starts_with('.'))
        paths.push_back(entry);
    }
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
    checkStop_();
    return mayHold(file, search_->kind) && !io::replacesInput(file, search_->passedOver);
  }

  /// If some of the files are the slices of one scan, takes them out and gives true.
  bool takeSlices(io::Paths& files) const {
    const auto isSlice = [&](const Path& file) {
      return (search_->joinsParts && io::mayBeSlice(file)) || io::isDicom(file);
    };
    return std::ranges::count_if(files, isSlice) > 1 && std::erase_if(files, isSlice) > 0;
  }

  const model::InputSearch* search_;
  std::function<void()> checkStop_;
  io::Paths found_;
  std::set<Path> seen_;
  std::set<Path> entered_;
};

}  // namespace

model::FindInputsQuery::Answer findInputs(const model::FindInputsQuery& query,
                                          const std::function<void()>& checkStop) {
  InputFinder finder(query.search, checkStop);
  for (const Path& path : query.chosen) factsOf(path).isFolder ? finder.addFolder(path) : finder.add(path);
  return answerAboutFiles(model::PathsQuery{finder.found()});
}

}  // namespace warplens::remote
