#include "app/io/basics/chunks.hpp"

#include <format>
#include <fstream>

#include "base/error.hpp"

namespace warplens::io {

std::string readPart(const std::filesystem::path& path, Index offset, Index bytes) {
  std::ifstream file(path, std::ios::binary);
  std::string part(bytes, '\0');
  if (!file.is_open() || file.seekg(offset).read(part.data(), bytes).bad())
    throw Error(std::format("{}: {}", path.string(), std::generic_category().message(errno)));
  part.resize(file.gcount());
  return part;
}

void appendTo(const std::filesystem::path& path, std::string_view bytes) {
  create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary | std::ios::app);
  file << bytes;
  file.close();
  if (!file) throw Error(std::generic_category().message(errno));
}

}  // namespace warplens::io
