#include <sys/stat.h>

#include <map>

#include "app/io/basics/chunks.hpp"
#include "app/io/basics/errors.hpp"
#include "app/io/basics/replace_file.hpp"
#include "app/remote/files/file_answers.hpp"

namespace warplens::remote {
namespace {

/// All staging is done on one thread, so this needs no lock.
std::map<std::filesystem::path, io::PartFile>& stagings() {
  static std::map<std::filesystem::path, io::PartFile> all;
  return all;
}

void requireStaging(const std::filesystem::path& folder) {
  if (!stagings().contains(folder)) throw Error("the transfer has ended");
}

}  // namespace

model::OpenStagingQuery::Answer answerAboutFiles(const model::OpenStagingQuery& query) {
  const std::filesystem::path uploads = std::filesystem::absolute(model::uploadsFolder);
  if (query.isForUpload) mkdir(uploads.c_str(), S_IRWXU);
  const std::filesystem::path folder = query.isForUpload ? io::makePrivateFolder(".part-", uploads)
                                                         : io::makePrivateFolder("warplens-export-");
  stagings().try_emplace(folder, folder);
  return folder;
}

model::CloseStagingQuery::Answer answerAboutFiles(const model::CloseStagingQuery& query) {
  const auto staging = stagings().extract(query.staging);
  if (query.keptAs.empty()) return {};
  if (!staging || !model::staysWithin(query.keptAs)) throw Error("the transfer has ended");
  const std::filesystem::path kept = query.staging.parent_path() / query.keptAs;
  io::naming("cannot make " + kept.string(), [&] {
    io::requireFolderOnDisk(query.staging);
    rename(query.staging, kept);
  });
  return {};
}

model::ListStagedQuery::Answer answerAboutFiles(const model::ListStagedQuery& query) {
  requireStaging(query.staging);
  std::vector<model::StagedFile> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(query.staging)) {
    if (entry.is_regular_file()) {
      files.push_back(
          {entry.path().lexically_relative(query.staging), static_cast<Index>(entry.file_size())});
    }
  }
  return files;
}

model::ReadChunkQuery::Answer answerAboutFiles(const model::ReadChunkQuery& query) {
  return io::readPart(query.path, query.offset, model::chunkBytes);
}

model::WriteChunkQuery::Answer answerAboutFiles(const model::WriteChunkQuery& query) {
  requireStaging(query.staging);
  if (!model::staysWithin(query.name)) throw Error("a file's name leads out of its folder");
  io::naming("cannot write in " + query.staging.parent_path().string(),
             [&] { io::appendTo(query.staging / query.name, query.bytes); });
  return {};
}

}  // namespace warplens::remote
