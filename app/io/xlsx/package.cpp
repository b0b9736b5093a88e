#include "app/io/xlsx/package.hpp"

#include <zip.h>

#include <format>
#include <utility>

#include "app/io/stream.hpp"
#include "base/error.hpp"

namespace warplens::io {
Package::Package(const Executor& executor, const std::filesystem::path& path)
    : executor_(&executor), archive_(zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard) {
  if (!archive_) throw Error("this is no XLSX workbook, or it is cut short or protected by a password");
}

bool Package::has(const std::string& name) const {
  return zip_name_locate(archive_.get(), name.c_str(), ZIP_FL_NOCASE) >= 0;
}

double Package::parse(const std::string& name, const XmlListener& listener) const {
  const auto damaged = [&] { return Error(std::format("the workbook is damaged: {} cannot be read", name)); };
  zip_stat_t about;
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen(archive_.get(), name.c_str(), ZIP_FL_NOCASE), zip_fclose);
  if (!file || zip_stat(archive_.get(), name.c_str(), ZIP_FL_NOCASE, &about) != 0) throw damaged();

  XmlStream stream(listener);
  std::vector<char> piece(std::size_t{1} << 16);
  const auto size = static_cast<Index>(about.size);
  for (Index done = 0, got = 1; got > 0; done += got) {
    executor_->report("Reading", done, size);
    if (done < size && listener.hasEnough && listener.hasEnough())
      return static_cast<double>(done) / static_cast<double>(size);
    got = zip_fread(file.get(), piece.data(), piece.size());
    if (got < 0 || !stream.feed({piece.data(), static_cast<std::size_t>(got)})) throw damaged();
  }
  return 1;
}

void writePackage(const Executor& executor, const std::filesystem::path& path,
                  const std::vector<PackageEntry>& entries) {
  // It is zipped in memory, since libzip would make a temporary file of its own, which a signal leaves
  // behind.
  const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> zipped(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  std::unique_ptr<zip, void (*)(zip*)> archive(zip_open_from_source(zipped.get(), ZIP_TRUNCATE, nullptr),
                                               zip_discard);
  if (!archive) throw std::bad_alloc();
  zip_source_keep(zipped.get());
  for (const auto& [name, xml] : entries) {
    const zip_int64_t index = zip_file_add(archive.get(), name.c_str(),
                                           zip_source_buffer(archive.get(), xml.data(), xml.size(), 0), 0);
    constexpr int fastLevel = 1;
    constexpr zip_uint16_t firstOf1980 = 33;  // Not today, so that the same table gives the same bytes.
    if (index < 0 || zip_set_file_compression(archive.get(), index, ZIP_CM_DEFLATE, fastLevel) != 0 ||
        zip_file_set_dostime(archive.get(), index, 0, firstOf1980, 0) != 0)
      throw Error(zip_strerror(archive.get()));
  }
  Executor watcher = executor;
  const auto isStopped = [](zip* /*archive*/, void* state) {
    return static_cast<Executor*>(state)->stopRequested() ? 1 : 0;
  };
  zip_register_cancel_callback_with_state(archive.get(), isStopped, nullptr, &watcher);
  if (zip_close(archive.get()) != 0) {
    executor.checkStop();
    throw Error(zip_strerror(archive.get()));
  }
  std::ignore = archive.release();

  const auto output = openOutput(executor, path);
  std::vector<char> piece(bytesPerStep);
  if (zip_source_open(zipped.get()) != 0) throw std::bad_alloc();
  while (const Index got = zip_source_read(zipped.get(), piece.data(), piece.size())) {
    if (got < 0) throw std::bad_alloc();
    orThrow(output->Write(piece.data(), got));
  }
  orThrow(output->Close());
}

}  // namespace warplens::io
