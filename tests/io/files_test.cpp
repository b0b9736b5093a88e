#include <sys/resource.h>

#include <csignal>

#include "tests/io/file_test.hpp"

namespace warplens::test {
namespace {

using AnyFile = FileTest;

Dataset someData(DataKind kind) {
  const Doubles values = uniformReals<double>(1000, 0, 1, 1);
  if (kind == DataKind::table) return Table{{hostColumn("x", values)}};
  return Volume{{10, 10, 10}, hostArray(values)};
}

/// Calls `visit(name, data)` for each format that is written and read.
template <class Visit>
void forEachFormat(const Visit& visit) {
  for (const io::FileType& format : io::fileTypes()) {
    if (!format.canRead()) continue;
    for (const DataKind kind : format.writes)
      visit("data" + std::string(format.extensions.front()), someData(kind));
  }
}

/// Of a format that is a folder, one file stands for the whole.
std::string fileOf(const std::string& name) {
  return name.ends_with(".zarr") ? name + "/.zgroup" : name;
}

TEST_F(AnyFile, ThatCannotBeReadIsNamedWithTheCause) {
  EXPECT_THAT(errorOf([&] { io::readFile(executor, folder / "gone.csv"); }), mentions("gone.csv", "No such"));
  EXPECT_THAT(errorOf([&] { io::readFile(executor, folder.path()); }), mentions("folder"));
  EXPECT_THAT(refusal("blank.csv", ""), mentions("blank.csv", "empty"));
  EXPECT_THAT(refusal("letter.docx", "PK"), mentions("letter.docx", "not supported"));
  for (const char* name : {"a.parquet", "a.npy", "a.nrrd", "a.nii", "a.nii.gz", "a.arrow", "a.xlsx", "a.h5",
                           "a.mha", "a.tif", "a.png", "a.dcm", "a.mrc", "a.vti"}) {
    EXPECT_THAT(refusal(name, "x,y\n1,2\n"), mentions(name));
  }
}

TEST_F(AnyFile, CutShortIsRefused) {
  for (const auto& [name, kind] : {std::pair{"a.parquet", DataKind::table},
                                   {"a.csv.gz", DataKind::table},
                                   {"a.arrow", DataKind::table},
                                   {"a.arrows", DataKind::table},
                                   {"a.xlsx", DataKind::table},
                                   {"a.mha", DataKind::volume},
                                   {"a.npy", DataKind::volume},
                                   {"a.nrrd", DataKind::volume},
                                   {"a.nii", DataKind::volume},
                                   {"a.nii.gz", DataKind::volume}}) {
    io::writeFile(executor, folder / name, someData(kind));
    const std::string whole = folder.read(name);
    for (const std::size_t length : {std::size_t{20}, whole.size() / 2, whole.size() - 20}) {
      EXPECT_THAT(refusal(name, whole.substr(0, length)), mentions(name)) << length << " bytes";
    }
  }
}

TEST_F(AnyFile, StaysWholeWhenReadingOrWritingIsCancelled) {
  const std::stop_source stop;
  stop.request_stop();
  const Executor stopped = executor.watched(stop.get_token());
  forEachFormat([&](const std::string& name, const Dataset& data) {
    io::writeFile(executor, folder / name, data);
    const std::string before = folder.read(fileOf(name));
    const auto files = folder.fileCount();
    EXPECT_THROW(io::readFile(stopped, folder / name), Cancelled) << name;
    EXPECT_THROW(io::writeFile(stopped, folder / name, data), Cancelled) << name;
    EXPECT_EQ(folder.read(fileOf(name)), before);
    EXPECT_EQ(folder.fileCount(), files);
  });
}

TEST_F(AnyFile, StaysWholeWhenTheDiskIsFull) {
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{1000, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  forEachFormat([&](const std::string& name, const Dataset& data) {
    create_directory((folder / fileOf(name)).parent_path());
    folder.write(fileOf(name), "old");
    const auto files = folder.fileCount();
    setrlimit(RLIMIT_FSIZE, &small);
    const std::string error = errorOf([&] { io::writeFile(executor, folder / name, data); });
    setrlimit(RLIMIT_FSIZE, &before);
    EXPECT_THAT(error, mentions(name, "too large"));
    EXPECT_EQ(folder.read(fileOf(name)), "old");
    EXPECT_EQ(folder.fileCount(), files) << name;
  });
  std::signal(SIGXFSZ, handler);
}

TEST_F(AnyFile, IsPreviewedByItsFirstRowsOrItsMiddleSlice) {
  constexpr Index rows = 150'000;
  const Doubles values = uniformReals<double>(rows, 0, 1, 1);
  const auto preview = [&](const char* name, const Dataset& data) {
    io::writeFile(executor, folder / name, data);
    return io::previewFile(executor, folder / name, {});
  };
  for (const char* name : {"a.csv", "a.csv.gz", "a.xlsx", "a.parquet", "a.arrow", "a.arrows", "a.npy"}) {
    const io::FilePreview seen = preview(name, Table{{hostColumn("x", values)}});
    const auto top = std::get<Table>(seen.contents.value_or(io::Contents()).data);
    EXPECT_EQ(hostValues(top.columns.at(0).values), Doubles(values.begin(), values.begin() + io::previewRows))
        << name;
    EXPECT_NEAR(static_cast<double>(seen.found.rows), rows, seen.found.rowsAreEstimated ? rows / 10 : 0)
        << name;
  }
  for (const char* name : {"a.nrrd", "a.nii.gz", "a.tif", "a.vti"}) {
    const io::FilePreview seen = preview(name, Volume{stairShape, hostArray(stairs<short>())});
    const auto slice = std::get<Volume>(seen.contents.value_or(io::Contents()).data);
    EXPECT_EQ(seen.found.shape, stairShape);
    EXPECT_THAT(hostValues(slice.values),
                testing::AllOf(testing::SizeIs(15), testing::Each(testing::Ge(100))));
  }
}

TEST_F(AnyFile, IsWrittenOnlyUnderANameThatFits) {
  const auto writing = [&](std::string_view name) {
    return errorOf([&] { io::writeFile(executor, folder / name, someData(DataKind::table)); });
  };
  EXPECT_THAT(writing("out.nrrd"), mentions("[output]", ".csv", ".parquet"));
  EXPECT_THAT(writing("nowhere/out.csv"), mentions("out.csv", "folder"));
  EXPECT_EQ(writing("OUT.CSV"), "no error");
}

}  // namespace
}  // namespace warplens::test
