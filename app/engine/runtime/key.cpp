#include "app/engine/runtime/key.hpp"

#include <fstream>

namespace warplens::engine {

KeyBuilder& KeyBuilder::addFile(const std::filesystem::path& path) {
  std::error_code absent;
  if (!is_regular_file(path, absent)) return add(false);
  // A file is known by its bytes. Of one too large to read at every edit, the rest is known by its time.
  constexpr std::uintmax_t mostRead = 1 << 20;
  const std::uintmax_t size = file_size(path, absent);
  std::string start(std::min(size, mostRead), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  if (size > mostRead) add(last_write_time(path, absent).time_since_epoch().count());
  return add(size).add(start);
}

}  // namespace warplens::engine
