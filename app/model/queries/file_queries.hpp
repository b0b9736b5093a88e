// What the window asks about the files of the machine that the engine runs on.
#pragma once

#include <optional>
#include <variant>

#include "app/io/basics/names.hpp"
#include "app/model/queries/lane.hpp"
#include "base/kinds.hpp"

namespace warplens::model {

struct PathFacts {
  /// It is absolute.
  std::filesystem::path path;
  bool exists = false;
  bool isFolder = false;
  bool mayBeSlice = false;
};

struct PathsQuery {
  static constexpr Lane lane = Lane::folders;
  using Answer = std::vector<PathFacts>;

  io::Paths paths;
};

struct FolderEntry {
  std::string name;
  bool isFolder = false;
  Index bytes = 0;
  /// It is in seconds since 1970.
  Index modified = 0;
};

struct FolderListing {
  static constexpr std::size_t mostEntries = 20'000;

  /// It is absolute.
  std::filesystem::path folder;
  /// Folders come first. Hidden files are left out.
  std::vector<FolderEntry> entries;
  bool isCut = false;
};

struct ListFolderQuery {
  static constexpr Lane lane = Lane::folders;
  using Answer = FolderListing;

  std::filesystem::path folder;
};

struct ReplacesInputQuery {
  static constexpr Lane lane = Lane::folders;
  using Answer = bool;

  std::filesystem::path output;
  io::Paths inputs;
};

/// Gives the folder for the labels of a scan, if that is an OME-Zarr.
struct LabelsFolderQuery {
  static constexpr Lane lane = Lane::folders;
  using Answer = std::optional<std::filesystem::path>;

  std::filesystem::path scan;
  std::optional<std::string> series;
};

struct InputSearch {
  DataKind kind = DataKind::volume;
  /// A folder of images is then one scan, and one of Parquet files one table. DICOM files always are one
  /// scan.
  bool joinsParts = false;
  /// The steps read these for every input, so they are no inputs themselves.
  io::Paths passedOver;
};

/// Gives each file as it is, and for each folder the data of that kind in it, at any depth.
struct FindInputsQuery {
  static constexpr Lane lane = Lane::folders;
  using Answer = std::vector<PathFacts>;

  io::Paths chosen;
  InputSearch search;
};

/// Names a folder for a batch's results that does not exist yet, so that no file of the user's is replaced.
struct NameBatchFolderQuery {
  static constexpr Lane lane = Lane::folders;
  using Answer = std::filesystem::path;

  std::filesystem::path place;
  /// Unless the user chose the place, the home folder is taken if it cannot be written to.
  bool isChosen = false;
};

/// Makes that folder, and gives the one in it where each file's tables wait.
struct MakeBatchFolderQuery {
  static constexpr Lane lane = Lane::folders;
  using Answer = std::filesystem::path;

  std::filesystem::path folder;
};

/// Removes the tables that waited, and the folder too if it has no others. Tells whether it has the table
/// with a row for each file.
struct TidyBatchFolderQuery {
  static constexpr Lane lane = Lane::folders;
  using Answer = bool;

  std::filesystem::path folder;
};

/// Removes what an engine that was killed has left of an export.
struct RemovePartsQuery {
  static constexpr Lane lane = Lane::folders;
  using Answer = std::monostate;

  int process = 0;
  std::filesystem::path path;
};

/// Files that travel between two machines wait in a staging folder, which goes when the engine ends.
struct OpenStagingQuery {
  static constexpr Lane lane = Lane::folders;
  using Answer = std::filesystem::path;

  /// It then lies in the folder of uploads, and otherwise among the temporary files.
  bool isForUpload = false;
};

struct CloseStagingQuery {
  static constexpr Lane lane = Lane::folders;
  using Answer = std::monostate;

  std::filesystem::path staging;
  /// The folder is kept among the uploads under this name. If that is empty, it is removed.
  std::string keptAs;
};

struct StagedFile {
  /// It is relative to the staging folder.
  std::filesystem::path name;
  Index bytes = 0;
};

struct ListStagedQuery {
  static constexpr Lane lane = Lane::folders;
  using Answer = std::vector<StagedFile>;

  std::filesystem::path staging;
};

inline constexpr Index chunkBytes = 2 << 20;

/// Gives `chunkBytes` of a file, or fewer at its end.
struct ReadChunkQuery {
  static constexpr Lane lane = Lane::folders;
  static constexpr bool hasBulkyAnswer = true;
  using Answer = std::string;

  std::filesystem::path path;
  Index offset = 0;
};

/// Appends to a file in a staging folder.
struct WriteChunkQuery {
  static constexpr Lane lane = Lane::folders;
  using Answer = std::monostate;

  std::filesystem::path staging;
  std::filesystem::path name;
  std::string bytes;
};

/// It is relative to the folder that the engine starts in, which is the user's home on a server.
inline constexpr const char* uploadsFolder = "warplens-uploads";

/// Tells whether a name from the other machine stays within the folder that it is joined to.
inline bool staysWithin(const std::filesystem::path& name) {
  const auto isOdd = [](const std::filesystem::path& part) {
    return part.empty() || part == "." || part == "..";
  };
  return !name.empty() && name.is_relative() && std::ranges::none_of(name, isOdd) &&
         name.native().find('\0') == std::string::npos;
}

}  // namespace warplens::model
