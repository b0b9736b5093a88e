#include "app/gui/jobs/transfers.hpp"

#include <QDateTime>
#include <deque>
#include <format>
#include <ranges>

#include "app/io/basics/chunks.hpp"
#include "app/io/basics/errors.hpp"
#include "app/io/basics/file_types.hpp"
#include "app/io/basics/replace_file.hpp"
#include "base/format.hpp"

namespace warplens::gui {
namespace {

using model::chunkBytes;
using model::StagedFile;
using Path = std::filesystem::path;

/// A transfer goes through this folder on the server, which is removed unless it is kept.
class Staging {
 public:
  Staging(const Conversation& server, bool isForUpload)
      : server_(&server), path_(server.ask(model::OpenStagingQuery{isForUpload})) {}
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() { server_->begin(model::CloseStagingQuery{path_}); }

  [[nodiscard]] const Path& path() const { return path_; }

 private:
  const Conversation* server_;
  Path path_;
};

struct Chunk {
  Path name;
  Index offset = 0;
  Index bytes = 0;
};

/// A few chunks are under way at once, so that neither large files nor many small ones wait for each round
/// trip.
void moveChunks(const Conversation& server, const std::vector<StagedFile>& files, const std::string& verb,
                const std::function<Conversation::Pending(const Chunk&)>& begin,
                const std::function<void(const Chunk&, Conversation::Pending)>& finish) {
  constexpr std::size_t mostChunks = 64;
  double total = 1;
  for (const StagedFile& file : files) total += static_cast<double>(file.bytes);
  const std::string stage = verb + ' ' + formatBytes(static_cast<Index>(std::min(total - 1, 1e18)));
  std::deque<std::pair<Chunk, Conversation::Pending>> underWay;
  Index begun = 0;
  Index done = 0;
  const auto finishOldest = [&] {
    finish(underWay.front().first, std::move(underWay.front().second));
    done += underWay.front().first.bytes;
    underWay.pop_front();
    server.report(stage, static_cast<double>(done) / total);
  };
  server.report(stage, 0);
  for (const StagedFile& file : files) {
    for (Index offset = 0; offset == 0 || offset < file.bytes; offset += chunkBytes) {
      const Chunk chunk{file.name, offset, std::min(chunkBytes, file.bytes - offset)};
      underWay.emplace_back(chunk, begin(chunk));
      begun += chunk.bytes;
      while (begun - done > 3 * chunkBytes || underWay.size() > mostChunks) finishOldest();
    }
  }
  while (!underWay.empty()) finishOldest();
}

void requireUnchanged(const Chunk& chunk, const std::string& bytes) {
  if (std::ssize(bytes) != chunk.bytes)
    throw Error(chunk.name.string() + " changed while it was being copied");
}

/// A header and its voxels are two files with one stem.
io::Paths withCompanions(const Path& file) {
  const Path bare = io::withoutGz(file);
  const auto isPaired = [&](const char* extension) { return io::hasExtension(bare, extension); };
  io::Paths paths{file};
  if (std::ranges::none_of(std::array{".mhd", ".nhdr", ".hdr", ".img"}, isPaired)) return paths;
  for (const char* extension : {".raw", ".raw.gz", ".zraw", ".img", ".img.gz", ".hdr", ".hdr.gz"}) {
    const Path other = Path(bare).replace_extension(extension);
    if (other != file && is_regular_file(other)) paths.push_back(other);
  }
  return paths;
}

/// Files of one folder stay in one folder on the server, since they may be the slices of one scan.
std::vector<StagedFile> filesToSend(const io::Paths& neighbours) {
  std::set<Path> paths;
  for (const Path& local : neighbours) {
    const io::Paths parts = is_directory(local)
                                ? io::Paths(std::filesystem::recursive_directory_iterator(local), {})
                                : withCompanions(local);
    paths.insert(parts.begin(), parts.end());
  }
  std::vector<StagedFile> files;
  for (const Path& path : paths) {
    if (is_directory(path)) continue;
    files.push_back(
        {path.lexically_relative(neighbours.front().parent_path()), static_cast<Index>(file_size(path))});
  }
  if (files.empty()) throw Error("the folder has no files");
  return files;
}

/// Gives the folder that has them on the server.
Path uploadTogether(const io::Paths& neighbours, const Conversation& server) {
  const std::vector<StagedFile> files = filesToSend(neighbours);
  const Staging staging(server, true);
  const auto send = [&](const Chunk& chunk) {
    std::string bytes =
        io::readPart(neighbours.front().parent_path() / chunk.name, chunk.offset, chunk.bytes);
    requireUnchanged(chunk, bytes);
    return server.begin(model::WriteChunkQuery{staging.path(), chunk.name, std::move(bytes)});
  };
  moveChunks(server, files, "Sending", send, [&](const Chunk& /*chunk*/, Conversation::Pending pending) {
    std::ignore = server.finish<model::WriteChunkQuery>(std::move(pending));
  });
  // Each upload has a new folder, so none replaces the data of an earlier project.
  const std::string unique = staging.path().filename();
  const std::string name = std::format("{}-{}", QDate::currentDate().toString(Qt::ISODate).toStdString(),
                                       unique.substr(unique.rfind('-') + 1));
  std::ignore = server.ask(model::CloseStagingQuery{staging.path(), name});
  return staging.path().parent_path() / name;
}

}  // namespace

io::Paths upload(const io::Paths& local, const Conversation& server) {
  std::map<Path, io::Paths> byFolder;
  for (const Path& path : local) byFolder[path.parent_path()].push_back(path);
  io::Paths there;
  for (const io::Paths& neighbours : byFolder | std::views::values) {
    const Path folder = io::naming("cannot send " + neighbours.front().string(),
                                   [&] { return uploadTogether(neighbours, server); });
    for (const Path& path : neighbours) there.push_back(folder / path.filename());
  }
  return there;
}

void exportHere(model::ExportQuery query, const Conversation& server) {
  const Path local = query.path;
  const Path name = local.filename();
  const Staging staging(server, false);
  query.path = staging.path() / name;
  std::ignore = server.ask(std::move(query));
  const std::vector<StagedFile> files = server.ask(model::ListStagedQuery{staging.path()});

  // The name that the user chose decides what is written, and not what the server lists.
  const io::FileType* type = io::fileTypeOf(local);
  const bool isFolder = type != nullptr && type->codec == io::Codec::zarr;
  const auto isExpected = [&](const StagedFile& file) {
    return isFolder ? *file.name.begin() == name && file.name != name
                    : file.name == name && files.size() == 1;
  };
  if (files.empty() || !std::ranges::all_of(files, isExpected))
    throw Error(std::format("cannot write {}: the server offered other files than this one", local.string()));
  (isFolder ? io::replaceZarrFolder : io::replaceFile)(local, [&](const Path& part) {
    const auto fetch = [&](const Chunk& chunk) {
      return server.begin(model::ReadChunkQuery{staging.path() / chunk.name, chunk.offset});
    };
    moveChunks(server, files, "Fetching", fetch, [&](const Chunk& chunk, Conversation::Pending pending) {
      const std::string bytes = server.finish<model::ReadChunkQuery>(std::move(pending));
      requireUnchanged(chunk, bytes);
      io::appendTo(isFolder ? part / chunk.name.lexically_relative(name) : part, bytes);
    });
  });
}

std::string fetchText(const Path& path, Index mostBytes, const Conversation& server) {
  std::string text;
  for (Index received = chunkBytes; received == chunkBytes;) {
    const std::string chunk = server.ask(model::ReadChunkQuery{path, std::ssize(text)});
    received = std::ssize(chunk);
    text += chunk;
    if (std::ssize(text) > mostBytes)
      throw Error(std::format("{}: it is larger than {}", path.string(), formatBytes(mostBytes)));
  }
  return text;
}

}  // namespace warplens::gui
