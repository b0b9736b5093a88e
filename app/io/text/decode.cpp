#include "app/io/text/decode.hpp"

#include <arrow/buffer.h>
#include <arrow/util/utf8.h>
#include <iconv.h>

#include <format>

#include "app/io/stream.hpp"
#include "app/io/text/records.hpp"
#include "compute/core/error.hpp"

namespace warplens::io {
namespace {

std::string readAll(const Executor& executor, const std::filesystem::path& path) {
  constexpr Index step = Index{8} << 20;
  const auto fileSize = static_cast<Index>(std::filesystem::file_size(path));
  requireHostMemory(fileSize);
  const auto input = openInput(path);
  std::string bytes;
  bytes.reserve(fileSize);
  for (auto piece = orThrow(input->Read(step)); piece->size() > 0; piece = orThrow(input->Read(step))) {
    requireHostMemory(2 * std::ssize(bytes));
    bytes += std::string_view(*piece);
    executor.report("Reading", std::min(std::ssize(bytes), fileSize), fileSize);
  }
  return bytes;
}

std::string toUtf8(std::string bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw ParameterError("encoding", std::format("\"{}\" is not a known encoding", encoding));
  }
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> closer(converter, iconv_close);

  std::string text(3 * bytes.size(), '\0');  // No encoding grows more.
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  if (unread > 0) {
    throw ParameterError("encoding", std::format("byte {} is not {}; name another encoding",
                                                 bytes.size() - unread + 1, encoding));
  }
  text.resize(text.size() - room);
  return text;
}

}  // namespace

std::string readDecoded(const Executor& executor, const std::filesystem::path& path,
                        const std::optional<std::string>& encoding) {
  std::string text = readAll(executor, path);
  if (encoding) text = toUtf8(std::move(text), *encoding);
  if (!isText(text)) {
    Index line = 1;
    for (std::string_view rest = text; isText(takeLine(rest));) ++line;
    throw ParameterError("encoding", std::format("line {} is not UTF-8 text. If this is a text file, name "
                                                 "its encoding, such as windows-1252 or utf-16",
                                                 line));
  }
  return text;
}

std::optional<std::string> readTop(const std::filesystem::path& path, Index bytes) {
  std::string top = orThrow(openInput(path)->Read(bytes))->ToString();
  if (std::ssize(top) < bytes) return std::nullopt;
  top.resize(top.rfind('\n') + 1);
  return isText(top) ? std::optional(std::move(top)) : std::nullopt;
}

bool isText(std::string_view text) {
  arrow::util::InitializeUTF8();  // Or every byte passes for valid.
  return text.find('\0') == std::string_view::npos && arrow::util::ValidateUTF8(text);
}

std::string_view withoutByteOrderMark(std::string_view text) {
  constexpr std::string_view mark = "\uFEFF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

}  // namespace warplens::io
