#include <sys/stat.h>
#include <unistd.h>

#include <format>

#include "app/io/basics/errors.hpp"
#include "app/io/basics/file_types.hpp"
#include "app/io/basics/replace_file.hpp"
#include "app/io/basics/zarr_folder.hpp"
#include "app/model/stand_ins.hpp"
#include "app/remote/files/file_answers.hpp"

namespace warplens::remote {
namespace {

constexpr const char* batchPartsName = ".parts";

std::filesystem::path inFull(const std::filesystem::path& path) {
  std::error_code removed;
  return ((std::filesystem::current_path(removed) / path).lexically_normal() / "").parent_path();
}

model::FolderEntry entryAt(const std::filesystem::path& path) {
  struct stat about{};
  stat(path.c_str(), &about);  // A broken link is listed as an empty file.
  return {path.filename(), S_ISDIR(about.st_mode), about.st_size, about.st_mtime};
}

}  // namespace

model::PathFacts factsOf(const std::filesystem::path& path) {
  std::error_code absent;
  const std::filesystem::file_status found = status(path, absent);
  return {inFull(path), exists(found), is_directory(found), is_regular_file(found) && io::mayBeSlice(path)};
}

model::PathsQuery::Answer answerAboutFiles(const model::PathsQuery& query) {
  std::vector<model::PathFacts> facts(query.paths.size());
  std::ranges::transform(query.paths, facts.begin(), factsOf);
  return facts;
}

model::ListFolderQuery::Answer answerAboutFiles(const model::ListFolderQuery& query) {
  model::FolderListing listing{inFull(query.folder)};
  io::Paths paths;
  io::naming("cannot list " + listing.folder.string(), [&] {
    for (const std::filesystem::path& path : std::filesystem::directory_iterator(listing.folder)) {
      listing.isCut = paths.size() == model::FolderListing::mostEntries;
      if (listing.isCut) break;
      if (!path.filename().native().starts_with('.')) paths.push_back(path);
    }
  });
  io::sortNaturally(paths);
  std::ranges::transform(paths, std::back_inserter(listing.entries), entryAt);
  std::ranges::stable_partition(listing.entries, &model::FolderEntry::isFolder);
  return listing;
}

model::ReplacesInputQuery::Answer answerAboutFiles(const model::ReplacesInputQuery& query) {
  return io::replacesInput(query.output, query.inputs);
}

model::LabelsFolderQuery::Answer answerAboutFiles(const model::LabelsFolderQuery& query) {
  return io::labelsFolderOf(query.scan, query.series);
}

model::NameBatchFolderQuery::Answer answerAboutFiles(const model::NameBatchFolderQuery& query) {
  const char* home = secure_getenv("HOME");
  std::filesystem::path place = query.place;
  if (!query.isChosen && access(place.c_str(), W_OK) != 0) place = home != nullptr ? home : ".";
  std::filesystem::path folder = place / "batch-results";
  for (int copy = 2; factsOf(folder).exists; ++copy) folder = place / std::format("batch-results-{}", copy);
  return inFull(folder);
}

model::MakeBatchFolderQuery::Answer answerAboutFiles(const model::MakeBatchFolderQuery& query) {
  io::naming("cannot make " + query.folder.string(), [&] {
    if (!create_directories(query.folder)) throw Error("it exists already");
    create_directory(query.folder / batchPartsName);
  });
  return query.folder / batchPartsName;
}

model::TidyBatchFolderQuery::Answer answerAboutFiles(const model::TidyBatchFolderQuery& query) {
  std::error_code ignored;
  remove_all(query.folder / batchPartsName, ignored);
  rmdir(query.folder.c_str());
  return factsOf(query.folder / model::perFileName).exists;
}

model::RemovePartsQuery::Answer answerAboutFiles(const model::RemovePartsQuery& query) {
  io::removePartFilesOf(query.process, query.path);
  return {};
}

}  // namespace warplens::remote
