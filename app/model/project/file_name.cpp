#include "app/model/project/file_name.hpp"

#include <algorithm>

namespace warplens::model {

std::string asFileName(std::string text) {
  constexpr std::size_t longest = 80;
  std::ranges::replace_if(
      text,
      [](unsigned char byte) {
        return byte < ' ' ||
               std::string_view(R"( /\:*?"<>|)").find(static_cast<char>(byte)) != std::string_view::npos;
      },
      '-');
  std::size_t end = std::min(text.size(), longest);
  while (end < text.size() && end > 0 && (text[end] & 0xC0) == 0x80) --end;
  return text.substr(0, end);
}

const char* usualExtensionOf(DataKind kind) {
  if (kind == DataKind::table) return ".csv";
  return kind == DataKind::volume ? ".nrrd" : ".stl";
}

}  // namespace warplens::model
