#include "app/io/xlsx/package.hpp"

#include <expat.h>
#include <zip.h>

#include <format>
#include <utility>

#include "compute/core/error.hpp"

namespace warplens::io {
namespace {

std::string_view withoutPrefix(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

class XmlStream {
 public:
  explicit XmlStream(const XmlListener& listener) : listener_(&listener) {
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), start, end);
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int length) {
      auto& stream = *static_cast<XmlStream*>(self);
      stream.guard([&] { stream.text_.append(text, length); });
    });
  }

  /// An empty piece is the end. Gives whether the XML is well formed so far.
  bool feed(std::string_view piece) {
    const XML_Status status =
        XML_Parse(parser_.get(), piece.data(), static_cast<int>(piece.size()), piece.empty() ? 1 : 0);
    if (error_) std::rethrow_exception(error_);
    constexpr std::size_t longestText = std::size_t{256} << 20;
    return status == XML_STATUS_OK && text_.size() < longestText;
  }

 private:
  /// No exception may pass through the C library.
  template <class Work>
  void guard(const Work& work) {
    try {
      if (!error_) work();
    } catch (...) {
      error_ = std::current_exception();
    }
  }

  static void start(void* self, const char* name, const char** attributes) {
    auto& stream = *static_cast<XmlStream*>(self);
    stream.text_.clear();
    if (stream.listener_->start)
      stream.guard([&] { stream.listener_->start(withoutPrefix(name), {attributes}); });
  }

  static void end(void* self, const char* name) {
    auto& stream = *static_cast<XmlStream*>(self);
    if (stream.listener_->end)
      stream.guard([&] { stream.listener_->end(withoutPrefix(name), stream.text_); });
  }

  const XmlListener* listener_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
  std::string text_;
  std::exception_ptr error_;
};

}  // namespace

std::string_view XmlListener::Attributes::operator[](std::string_view name) const {
  for (const char* const* pair = pairs; *pair != nullptr; pair += 2) {
    if (withoutPrefix(pair[0]) == name) return pair[1];
  }
  return {};
}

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
  std::unique_ptr<zip, void (*)(zip*)> archive(zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr),
                                               zip_discard);
  if (!archive) throw Error(std::generic_category().message(errno));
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
  if (zip_close(archive.get()) == 0) {
    std::ignore = archive.release();
    return;
  }
  executor.checkStop();
  throw Error(zip_strerror(archive.get()));
}

}  // namespace warplens::io
