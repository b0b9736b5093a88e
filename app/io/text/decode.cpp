#include "app/io/text/decode.hpp"

#include <arrow/buffer.h>
#include <arrow/io/compressed.h>
#include <arrow/util/utf8.h>
#include <iconv.h>

#include <format>

#include "app/io/basics/records.hpp"
#include "app/io/stream.hpp"
#include "base/error.hpp"

namespace warplens::io {
namespace {

Decoded readBytes(const Executor& executor, const std::filesystem::path& path,
                  std::optional<Index> enoughBytes) {
  const auto fileSize = static_cast<Index>(std::filesystem::file_size(path));
  const auto input = openInput(path);
  const auto* packed = dynamic_cast<arrow::io::CompressedInputStream*>(input.get());
  const auto position = [&] { return orThrow((packed != nullptr ? packed->raw() : input)->Tell()); };
  if (enoughBytes) {
    std::string top = orThrow(input->Read(*enoughBytes))->ToString();
    const double share = static_cast<double>(position()) / static_cast<double>(fileSize + 1);
    return {std::move(top), orThrow(input->Read(1))->size() == 0 ? 1 : share};
  }
  requireHostMemory(fileSize);
  std::string bytes;
  bytes.reserve(fileSize);
  for (auto piece = orThrow(input->Read(bytesPerStep)); piece->size() > 0;
       piece = orThrow(input->Read(bytesPerStep))) {
    requireHostMemory(2 * std::ssize(bytes));
    bytes += std::string_view(*piece);
    executor.report("Reading", position(), fileSize);
  }
  return {std::move(bytes)};
}

/// Turns one text into UTF-8, in any number of pieces. It is a TextStream::Rewrite.
class Recoder {
 public:
  explicit Recoder(std::string encoding) : encoding_(std::move(encoding)) {
    iconv_t converter = iconv_open("UTF-8", encoding_.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
      throw ParameterError("encoding", std::format("\"{}\" is not a known encoding", encoding_));
    }
    converter_.reset(converter, iconv_close);
  }

  std::string operator()(std::string_view& bytes, bool isLast) {
    std::string text(3 * bytes.size(), '\0');      // No encoding grows more.
    char* from = const_cast<char*>(bytes.data());  // It is only read.
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter_.get(), &from, &unread, &to, &room);
    done_ += bytes.size() - unread;
    if (unread > 0 && (isLast || errno != EINVAL)) {
      throw ParameterError("encoding",
                           std::format("byte {} is not {}; name another encoding", done_ + 1, encoding_));
    }
    bytes.remove_prefix(bytes.size() - unread);
    text.resize(text.size() - room);
    return text;
  }

 private:
  std::string encoding_;
  std::shared_ptr<std::remove_pointer_t<iconv_t>> converter_;
  std::size_t done_ = 0;
};

/// Gives the number of the line that follows these, and throws ParameterError if one of them is not text.
Index passTextLines(std::string_view lines, Index line) {
  for (; !lines.empty(); ++line) {
    if (isText(takeLine(lines))) continue;
    throw ParameterError("encoding", std::format("line {} is not UTF-8 text. If this is a text file, name "
                                                 "its encoding, such as windows-1252 or utf-16",
                                                 line));
  }
  return line;
}

}  // namespace

Decoded readDecoded(const Executor& executor, const std::filesystem::path& path,
                    const std::optional<std::string>& encoding, std::optional<Index> enoughBytes) {
  auto [text, share] = readBytes(executor, path, enoughBytes);
  if (std::string_view bytes = text; encoding) text = Recoder(*encoding)(bytes, share == 1);
  while (share < 1 && !text.empty() && text.back() < 0) text.pop_back();  // A letter may be cut in two.
  if (!isText(text)) passTextLines(text, 1);
  return {std::move(text), share};
}

TextStream openDecoded(const std::filesystem::path& path, const std::optional<std::string>& encoding) {
  const TextStream stream = TextStream::ofFile(path);
  return encoding ? stream.rewritten(Recoder(*encoding)) : stream;
}

void requireText(const Executor& executor, const TextStream& stream) {
  const TextStream checked = stream.rewrittenByLines([line = Index{1}](std::string_view lines) mutable {
    line = passTextLines(lines, line);
    return std::string(lines);
  });
  skipBytes(executor, *checked.text, std::numeric_limits<Index>::max());
}

std::optional<std::string> readTop(const TextStream& stream, Index bytes) {
  std::string top = orThrow(stream.text->Read(bytes))->ToString();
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
