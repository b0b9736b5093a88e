#include "app/io/files.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <format>

#include "app/io/mesh.hpp"
#include "app/io/nifti.hpp"
#include "app/io/npy.hpp"
#include "app/io/nrrd.hpp"
#include "app/io/parquet.hpp"
#include "app/io/stream.hpp"
#include "app/io/text/text_file.hpp"
#include "compute/core/error.hpp"

namespace warplens::io {
namespace {

namespace fs = std::filesystem;

const Format* formatOf(const fs::path& path) {
  const auto found = std::ranges::find_if(formats(), [&](const Format& format) {
    return std::ranges::any_of(format.extensions,
                               [&](std::string_view one) { return hasExtension(path, one); });
  });
  return found == formats().end() ? nullptr : &*found;
}

/// Runs `work`, and puts `subject` before the message of whatever error it throws.
template <class Work>
auto naming(const std::string& subject, const Work& work) {
  try {
    return work();
  } catch (const ParameterError& error) {
    throw ParameterError(error.parameter(), std::format("{}: {}", subject, error.what()));
  } catch (const fs::filesystem_error& error) {
    throw Error(std::format("{}: {}", subject, error.code().message()));
  } catch (const std::bad_alloc&) {
    throw Error(std::format("{}: there is not enough memory", subject));
  } catch (const std::exception& error) {
    throw Error(std::format("{}: {}", subject, error.what()));
  }
}

void applyGeometry(const ReadOptions& options, Geometry& geometry) {
  geometry.spacing = options.spacing.value_or(geometry.spacing);
  geometry.unit = options.unit.value_or(geometry.unit);
}

}  // namespace

std::span<const Format> formats() {
  using enum DataKind;
  static const std::vector<Format> all{
      {"CSV", {".csv", ".csv.gz"}, {table}, readText, writeCsv},
      {"Tab-separated text",
       {".tsv", ".txt", ".tab", ".dat", ".tsv.gz", ".txt.gz"},
       {table},
       readText,
       writeTsv},
      {"Parquet", {".parquet", ".pq"}, {table}, readParquet, writeParquet},
      {"NRRD", {".nrrd"}, {volume}, readNrrd, writeNrrd},
      {"NRRD with a detached header", {".nhdr"}, {}, readNrrd, nullptr},
      {"NIfTI", {".nii.gz", ".nii"}, {volume}, readNifti, writeNifti},
      {"NumPy array", {".npy"}, {table, volume}, readNpy, writeNpy},
      {"STL", {".stl"}, {surface}, nullptr, writeStl},
      {"PLY", {".ply"}, {surface}, nullptr, writePly},
  };
  return all;
}

Contents readFile(const Executor& executor, const fs::path& path, const ReadOptions& options) {
  return naming(path.string(), [&] {
    if (fs::is_directory(path)) throw Error("this is a folder, not a file");
    if (fs::file_size(path) == 0) throw Error("the file is empty");
    const Format* format = formatOf(path);
    if (format == nullptr && path.has_extension() && !options.delimiter) {
      throw ParameterError("delimiter",
                           "its format is not supported. If it is a table in plain text, name its delimiter");
    }
    if (format != nullptr && format->read == nullptr)
      throw Error("a surface can be exported, but not opened");
    Contents contents = (format != nullptr ? format->read : readText)(executor, path, options);
    if (auto* volume = std::get_if<Volume>(&contents.data)) applyGeometry(options, volume->geometry);
    for (Note& note : contents.notes) note.text = std::format("{}: {}", path.filename().string(), note.text);
    return contents;
  });
}

const Format& formatForWriting(const fs::path& path, DataKind kind, std::string_view parameter) {
  const auto holdsKind = [&](const Format& format) { return format.canWrite(kind); };
  const Format* named = formatOf(path);
  if (named != nullptr && holdsKind(*named)) return *named;

  std::string choices;
  for (const Format& format : formats()) {
    if (holdsKind(format))
      choices += std::format("{}{}", choices.empty() ? "" : ", ", format.extensions.front());
  }
  const bool isMesh = named != nullptr && named->canWrite(DataKind::surface);
  throw UsageError(std::string(parameter),
                   std::format("{}: the name of a {} must end in one of {}{}", path.string(), nameOf(kind),
                               choices, isMesh ? "; a segmentation's surface is an output of its own" : ""));
}

void writeFile(const Executor& executor, const fs::path& path, const Dataset& data) {
  const Format& format = formatForWriting(path, kindOf(data));
  replaceFile(path, [&](const fs::path& temporary) { format.write(executor, temporary, data); });
}

void replaceFile(const fs::path& path, const std::function<void(const fs::path&)>& write) {
  static std::atomic<int> serial = 0;
  naming("cannot write " + path.string(), [&] {
    // Through a link, it is the file pointed to that is replaced.
    const fs::path target = fs::weakly_canonical(fs::absolute(path));
    if (!fs::is_directory(target.parent_path())) throw Error("its folder does not exist");
    const fs::path temporary =
        target.parent_path() / std::format(".part-{}-{}-{}", getpid(), ++serial, path.filename().string());
    try {
      write(temporary);
      if (fs::is_regular_file(target)) fs::permissions(temporary, fs::status(target).permissions());
      fs::rename(temporary, target);
    } catch (...) {
      std::error_code ignored;
      fs::remove(temporary, ignored);
      throw;
    }
  });
}

}  // namespace warplens::io
