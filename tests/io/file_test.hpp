#pragma once

#include "app/io/files.hpp"
#include "tests/io/sharded_files.hpp"
#include "tests/support/data.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplens::test {

/// A line for each column, such as "depth float64: 1.5||3".
inline Texts describe(const Table& table) {
  Texts lines;
  for (const Column& column : table.columns) {
    std::string line = column.name + " " + std::string(column.typeName()) + ":";
    for (char separator = ' '; const std::string& cell : cellsOf(column)) {
      line += std::exchange(separator, '|') + cell;
    }
    lines.push_back(line);
  }
  return lines;
}

template <class T>
std::string bytesOf(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

template <class T>
void put(std::string& header, std::size_t offset, const std::vector<T>& values) {
  header.replace(offset, values.size() * sizeof(T), bytesOf(values));
}

/// Every `width` bytes reversed.
inline std::string swapped(std::string bytes, Index width) {
  for (auto at = bytes.begin(); at < bytes.end(); at += width) std::reverse(at, at + width);
  return bytes;
}

inline constexpr Shape stairShape{5, 3, 2};

/// Voxels that tell where they are: `base` + x + 10 y + 100 z. Each of a voxel's channels has 1,000 more.
template <class T>
std::vector<T> stairs(int base = 0, int channels = 1) {
  std::vector<T> values;
  for (Index i = 0; i < voxelCount(stairShape) * channels; ++i) {
    const auto [x, y, z] = voxelAt(i / channels, stairShape);
    values.push_back(static_cast<T>(base + x + 10 * y + 100 * z + 1000 * (i % channels)));
  }
  return values;
}

MATCHER_P(isStairsFrom, base, "") {
  *result_listener << formatShape(arg.shape) << ": " << testing::PrintToString(hostValues(arg.values));
  return arg.shape == stairShape && hostValues(arg.values) == stairs<double>(base);
}

inline std::string npy(std::string_view type, bool fortranOrder, std::string_view shape,
                       const std::string& data) {
  const std::string header = "{'descr': '" + std::string(type) +
                             "', 'fortran_order': " + (fortranOrder ? "True" : "False") +
                             ", 'shape': " + std::string(shape) + ", }\n";
  return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header + data;
}

class FileTest : public testing::Test {
 protected:
  [[nodiscard]] io::Contents read(std::string_view name, std::string_view bytes,
                                  const io::ReadOptions& options = {}) const {
    folder.write(name, bytes);
    return open(name, options);
  }

  [[nodiscard]] std::string refusal(std::string_view name, std::string_view bytes,
                                    const io::ReadOptions& options = {}) const {
    return errorOf([&] { return read(name, bytes, options); });
  }

  /// These take a file or a folder that is there already.
  [[nodiscard]] io::Contents open(std::string_view name, const io::ReadOptions& options = {}) const {
    expectSameInShards(folder / name, options);
    return io::readFile(executor, folder / name, options);
  }
  [[nodiscard]] Volume volumeIn(std::string_view name, const io::ReadOptions& options = {}) const {
    return std::get<Volume>(open(name, options).data);
  }
  [[nodiscard]] Texts tableIn(std::string_view name, const io::ReadOptions& options = {}) const {
    return describe(std::get<Table>(open(name, options).data));
  }
  [[nodiscard]] std::string refusalOf(std::string_view name, const io::ReadOptions& options = {}) const {
    return errorOf([&] { return open(name, options); });
  }

  template <class Data>
  [[nodiscard]] Data roundTrip(std::string_view name, const Data& data) const {
    io::writeFile(executor, folder / name, data);
    return std::get<Data>(io::readFile(executor, folder / name).data);
  }

  /// Every small file of these tests is also read on several ranks. Tiny blocks give each some rows of a
  /// text.
  void expectSameInShards(const std::filesystem::path& path, const io::ReadOptions& options) const {
    constexpr std::uintmax_t smallBytes = 1 << 16;
    if (!triesShards || (is_regular_file(path) && file_size(path) > smallBytes)) return;
    expectReadAlikeInShards(executor.inPiecesOf(8), 3, path, options);
  }

  Executor executor{Device::cpu};
  ScratchFolder folder;
  /// Limits of memory hold for each rank, so a test of them turns this off.
  bool triesShards = true;
};

}  // namespace warplens::test
