// Reading and writing on several ranks, against one.
#pragma once

#include "app/io/files.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/in_shards.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplens::test {

/// Gives all that comes of reading a file, or else the error. It is collective.
inline std::string outcomeOfReading(const Executor& executor, const std::filesystem::path& path,
                                    const io::ReadOptions& options) {
  std::string outcome;
  const std::string error = errorOf([&] {
    const io::Contents contents = io::readFile(executor, path, options);
    for (const io::Note& note : contents.notes) outcome += note.text + '\n';
    for (const std::string& channel : contents.channels) outcome += channel + '\n';
    if (const auto* volume = std::get_if<Volume>(&contents.data)) {
      EXPECT_EQ(volume->values.size(), executor.shards().slabOf(volume->shape).voxels().size());
      outcome += testing::PrintToString(std::tuple(volume->shape, volume->geometry.origin));
      outcome += warplens::bytesOf(executor, volume->values);
      return;
    }
    const auto& table = std::get<Table>(contents.data);
    for (const Column& column : table.columns) outcome.append(column.typeName()).append(column.timeZone);
    outcome += warplens::bytesOf(executor, table);
  });
  return error + '\n' + outcome;
}

inline void expectReadAlikeInShards(const Executor& executor, int count, const std::filesystem::path& path,
                                    const io::ReadOptions& options = {}) {
  const std::string expected = outcomeOfReading(executor, path, options);
  inShards(executor, count, [&](const Executor& rank) {
    const std::string found = outcomeOfReading(rank.inPiecesOf(executor.pieceBytes()), path, options);
    constexpr std::size_t shown = 500;
    EXPECT_TRUE(found == expected) << path << '\n'
                                   << found.substr(0, shown) << '\n'
                                   << expected.substr(0, shown);
  });
}

}  // namespace warplens::test
