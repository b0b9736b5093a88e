#include "app/io/arrays/lzf.hpp"

#include <hdf5.h>

#include <algorithm>

namespace warplens::io {
namespace {

std::size_t lzfFilter(unsigned /*flags*/, std::size_t settingCount, const unsigned* settings,
                      std::size_t bytes, std::size_t* capacity, void** buffer) {
  const std::size_t chunkBytes = settingCount > 2 ? settings[2] : 0;
  void* chunk = H5allocate_memory(chunkBytes, false);
  if (chunk == nullptr) return 0;
  const std::size_t filled = unpackLzf({static_cast<std::uint8_t*>(*buffer), bytes},
                                       {static_cast<std::uint8_t*>(chunk), chunkBytes});
  if (filled == chunkBytes) {
    std::swap(*buffer, chunk);
    *capacity = chunkBytes;
  }
  H5free_memory(chunk);
  return filled == chunkBytes ? filled : 0;
}

}  // namespace

// A run starts with three bits of length: 0 for bytes as they are, and else for a copy of earlier ones.
std::size_t unpackLzf(std::span<const std::uint8_t> packed, std::span<std::uint8_t> to) {
  std::size_t filled = 0;
  while (!packed.empty()) {
    const std::size_t kind = packed[0] >> 5;
    const std::size_t low = packed[0] & 31;
    const std::size_t copyCode = kind == 7 ? 3 : 2;
    const std::size_t taken = kind == 0 ? low + 2 : copyCode;
    if (taken > packed.size()) return 0;
    const std::size_t length = kind == 0 ? low + 1 : kind + 2 + (kind == 7 ? packed[1] : 0);
    const std::size_t distance = kind == 0 ? 0 : (low << 8) + packed[taken - 1] + 1;
    if (length > to.size() - filled || distance > filled) return 0;
    for (std::size_t i = 0; i < length; ++i, ++filled)
      to[filled] = kind == 0 ? packed[1 + i] : to[filled - distance];
    packed = packed.subspan(taken);
  }
  return filled;
}

void registerLzf() {
  constexpr H5Z_filter_t lzf = 32'000;
  const H5Z_class2_t filter{H5Z_CLASS_T_VERS, lzf, 0, 1, "lzf", nullptr, nullptr, lzfFilter};
  H5Zregister(&filter);
}

}  // namespace warplens::io
