// The tests of the readers try their small files in shards too. Here are the large ones, and the writers.
#include <format>

#include "compute/backend/transfer.hpp"
#include "compute/text/encode.hpp"
#include "tests/io/sharded_files.hpp"
#include "tests/support/backend_test.hpp"

namespace warplens::test {
namespace {

WARPLENS_TEST_ON_BOTH_BACKENDS(ShardedFiles);

const Executor& host() {
  static const Executor executor(Device::cpu);
  return executor;
}

template <class T, class At>
Buffer<T> valuesFrom(Index size, const At& at) {
  const auto values = hostBuffer<T>(size);
  for (Index i = 0; i < size; ++i) values.data()[i] = static_cast<T>(at(i));
  return values;
}

/// Only the last rows have gaps, and some of the texts.
Table tableOf(Index rows, bool withText = true) {
  const auto validBits =
      valuesFrom<std::uint8_t>(divideUp(rows, 8), [&](Index i) { return 8 * i > rows - 99 ? 0xEE : 0xFF; });
  Table table{{{"id", Array(valuesFrom<std::int32_t>(rows, [](Index i) { return i; }), validBits)},
               {"x", Array(valuesFrom<std::int32_t>(rows, [](Index i) { return i % 7; }))}}};
  if (!withText) return table;
  std::vector<std::string> texts(rows);
  for (Index i = 0; i < rows; ++i) texts[i] = i % 11 == 0 ? "" : std::format("w,\n{}", i * i % (i / 100 + 2));
  table.columns.push_back(encodeText(host(), rows, [&](Index i) { return std::string_view(texts[i]); }));
  table.columns.back().name = "word";
  return table;
}

Volume volumeOf(const Shape& shape, Rescale rescale = {}) {
  const Index voxels = voxelCount(shape);
  return {shape, Array(valuesFrom<std::uint8_t>(voxels, [&](Index i) { return i * 200 / voxels + i % 5; }),
                       {}, rescale)};
}

Dataset shardOfData(const Executor& rank, const Dataset& data) {
  if (const auto* table = std::get_if<Table>(&data)) return shardOf(rank, *table);
  if (const auto* volume = std::get_if<Volume>(&data)) return shardOf(rank, *volume);
  const auto shareOf = [&](const auto& whole) {
    const Range own = rank.shards().evenly(whole.size()).own();
    return whole.part(own.begin, own.size());
  };
  const auto& surface = std::get<Surface>(data);
  return Surface{shareOf(surface.vertices), shareOf(surface.triangles)};
}

std::map<std::string, std::string> filesIn(const ScratchFolder& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
    const std::string name = entry.path().lexically_relative(folder.path());
    files[name] = entry.is_directory() ? "" : folder.read(name);
  }
  return files;
}

/// Writes the files in turn, and reads the last one back.
void expectSameFiles(const Executor& executor, const Dataset& onHost, const std::vector<std::string>& names,
                     std::initializer_list<int> counts = {2, 3, 7}) {
  SCOPED_TRACE(names.back());
  const Dataset data = toDevice(executor, onHost);
  const ScratchFolder alone;
  for (const std::string& name : names) io::writeFile(executor, alone / name, data);
  for (const int count : counts) {
    const ScratchFolder sharded;
    inShards(executor, count, [&](const Executor& rank) {
      for (const std::string& name : names) io::writeFile(rank, sharded / name, shardOfData(rank, data));
    });
    EXPECT_TRUE(filesIn(sharded) == filesIn(alone)) << count << " shards";
    expectReadAlikeInShards(host(), count, alone / names.back());
  }
}

TEST_P(ShardedFiles, ATableHasTheSameBytes) {
  for (const Index rows : {0, 1, 1'003}) {
    for (const char* name : {"t.csv", "t.tsv.gz", "t.parquet", "t.feather", "t.arrows", "t.xlsx"})
      expectSameFiles(executor(), tableOf(rows), {name});
    expectSameFiles(executor(), tableOf(rows, false), {"t.npy"});
  }
}

TEST_P(ShardedFiles, BatchesAndGroupsGoByTheRowsOfAll) {
  const Table table = tableOf(1'100'000);
  for (const char* name : {"t.csv", "t.parquet", "t.feather", "t.arrows"})
    expectSameFiles(executor(), table, {name}, {3});
}

TEST_P(ShardedFiles, AVolumeHasTheSameBytes) {
  for (const Volume& volume : {volumeOf({5, 3, 2}), volumeOf({130, 3, 131}, {200, 0})}) {
    for (const char* name : {"v.nrrd", "v.nii.gz", "v.mha", "v.tif", "v.vti", "v.npy", "v.zarr"})
      expectSameFiles(executor(), volume, {name});
    expectSameFiles(executor(), volume, {"v.zarr", "v.zarr/labels/cells"});
  }
}

TEST_P(ShardedFiles, ASurfaceHasTheSameBytes) {
  for (const Index count : {0, 2, 100}) {
    const Surface surface{
        valuesFrom<float>(3 * count, [](Index i) { return i * i % 17; }).as<Surface::Vertex>(),
        valuesFrom<std::uint32_t>(6 * count, [&](Index i) {
          return (i / 6 + i % 3) % count;
        }).as<Surface::Triangle>()};
    for (const char* name : {"s.stl", "s.ply"}) expectSameFiles(executor(), surface, {name});
  }
}

TEST_P(ShardedFiles, AnErrorOrCancelLeavesNoFile) {
  const ScratchFolder folder;
  const Dataset volume = toDevice(executor(), volumeOf({9, 9, 300}));
  std::stop_source stopped;
  stopped.request_stop();
  const auto writeStopped = [&](const Executor& rank) {
    io::writeFile(rank.shards().rank() == 2 ? rank.watched(stopped.get_token()) : rank, folder / "v.zarr",
                  shardOfData(rank, volume));
  };
  EXPECT_THROW(inShards(executor(), 3, writeStopped), Cancelled);
  const Dataset table = toDevice(executor(), tableOf(9));
  inShards(executor(), [&](const Executor& rank) {
    EXPECT_THAT(errorOf([&] { io::writeFile(rank, folder / "t.npy", shardOfData(rank, table)); }),
                mentions("cannot write", "holds only numbers"));
  });
  EXPECT_EQ(folder.fileCount(), 0);
}

/// It is too long to be held whole, and `late` is a row in its last block but one.
std::string longText(char delimiter, std::string_view late) {
  constexpr int rows = 70'000;
  std::string text = std::format("n{0}x{0}name\n", delimiter);
  for (int i = 0; i < rows; ++i) {
    text += i == rows - 15'000 ? std::string(late)
                               : std::format("{1}{0}{2}.5{0}{3:x>60}", delimiter, i, i % 9, i % 1000);
    text += '\n';
  }
  return text;
}

TEST(ShardedText, OneLateRowCountsForTheWholeFile) {
  const ScratchFolder folder;
  for (const char* late : {"1.5,2,a", "oops,2,a", "1,2", "1,2,\"a\nb\"", "1,2,\"open", "1,2,\xFF", ",,"})
    expectReadAlikeInShards(host(), 3, folder.write("t.csv", longText(',', late)));
}

TEST(ShardedText, ALongTextIsRewrittenOnItsWay) {
  const ScratchFolder folder;
  const auto expectCell = [&](const std::string& text, const io::ReadOptions& options,
                              std::string_view cell) {
    const std::filesystem::path path = folder.write("t.txt", text);
    const auto table = std::get<Table>(io::readFile(host(), path, options).data);
    EXPECT_EQ(table.rows(), 70'000);
    EXPECT_EQ(formatCell(table.columns.back(), 55'000), cell);
    expectReadAlikeInShards(host(), 3, path, options);
  };
  expectCell(longText(' ', "1   2  \"a b\""), {}, "a b");
  expectCell(longText(',', "1,2,\xE9"), {.encoding = "windows-1252"}, "é");
  expectCell(longText(',', "1,2,a") + "the\nend\n\n", {.skipFooter = 2}, "a");
  std::string escaped = longText(',', R"(1,2,"a\"b")");
  escaped.insert(escaped.find("\n1,") + 7, R"("c\"d")");
  expectCell(escaped, {}, "a\"b");
}

}  // namespace
}  // namespace warplens::test
