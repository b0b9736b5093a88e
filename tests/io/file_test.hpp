#pragma once

#include "app/io/files.hpp"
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

class FileTest : public testing::Test {
 protected:
  [[nodiscard]] io::Contents read(std::string_view name, std::string_view bytes,
                                  const io::ReadOptions& options = {}) const {
    return io::readFile(executor, folder.write(name, bytes), options);
  }

  [[nodiscard]] std::string refusal(std::string_view name, std::string_view bytes,
                                    const io::ReadOptions& options = {}) const {
    return errorOf([&] { return read(name, bytes, options); });
  }

  template <class Data>
  [[nodiscard]] Data roundTrip(std::string_view name, const Data& data) const {
    io::writeFile(executor, folder / name, data);
    return std::get<Data>(io::readFile(executor, folder / name).data);
  }

  Executor executor{Device::cpu};
  ScratchFolder folder;
};

}  // namespace warplens::test
