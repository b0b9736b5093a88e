// Files that are larger than the memory.
#include <arrow/array/builder_primitive.h>
#include <arrow/io/file.h>
#include <arrow/ipc/writer.h>
#include <arrow/record_batch.h>

#include "app/io/basics/fatal_signals.hpp"
#include "compute/histogram/histogram.hpp"
#include "tests/io/file_test.hpp"
#include "tests/support/memory_limit.hpp"

namespace warplens::test {
namespace {

/// Each file holds 48 MB, and is read with 40.
class LargerThanMemory : public FileTest {
 protected:
  static constexpr Index count = 12'000'000;

  /// The arrays of the file, which must have left the memory free.
  std::vector<Array> arraysIn(std::string_view name, const io::ReadOptions& options = {}) {
    const Index before = hostMemoryInUse();
    const MemoryLimit limit(40'000'000);
    const Dataset data = open(name, options).data;
    EXPECT_LT(hostMemoryInUse() - before, 1'000'000) << name;
    if (const auto* volume = std::get_if<Volume>(&data)) return {volume->values};
    std::vector<Array> arrays;
    for (const Column& column : std::get<Table>(data).columns) arrays.push_back(column.values);
    return arrays;
  }

  /// Whether it holds every `step`th of the numbers from `first` on.
  [[nodiscard]] bool holds(const Array& array, Index size, Index first = 0, Index step = 1) const {
    bool same = array.size() == size;
    for (Index i = 0; same && i < size; ++i)
      same = array.view().typed<float>()[i] == numbers[first + i * step];
    return same;
  }

  std::vector<float> numbers = uniformReals<float>(count, 0, 1, 1);
};

TEST_F(LargerThanMemory, RawVoxelsStayInTheirFile) {
  folder.write("scan.raw", "head" + bytesOf(numbers));
  const Array voxels =
      arraysIn("scan.raw", {.raw = {Shape{400, 300, 100}, ScalarType::float32, false, 4}}).front();
  EXPECT_TRUE(holds(voxels, count));
  EXPECT_EQ(histogram(executor, voxels, {.bins = 1}).counts, Indices{count});

  folder.write("odd.raw", "x" + swapped(bytesOf(numbers), 4));
  EXPECT_TRUE(holds(
      arraysIn("odd.raw", {.raw = {Shape{400, 300, 100}, ScalarType::float32, true, 1}}).front(), count));
}

TEST_F(LargerThanMemory, NumpyTablesAreReadInEitherOrder) {
  io::writeFile(executor, folder / "one.npy", Table{{hostColumn("x", numbers)}});
  EXPECT_TRUE(holds(arraysIn("one.npy").front(), count));
  folder.write("columns.npy", npy("<f4", true, "(6000000, 2)   ", bytesOf(numbers)));
  EXPECT_TRUE(holds(arraysIn("columns.npy").back(), count / 2, count / 2));
  folder.write("rows.npy", npy("<f4", false, "(6000000, 2)", bytesOf(numbers)));
  EXPECT_TRUE(holds(arraysIn("rows.npy").back(), count / 2, 1, 2));
}

TEST_F(LargerThanMemory, TheBlocksOfAllThreadsFitTogether) {
  folder.write("rows.npy", npy("<f4", false, "(6000000, 2)", bytesOf(numbers)));
  folder.write("scan.npy", npy("<f4", true, "(100, 30, 4000)", bytesOf(numbers)));
  const MemoryLimit limit(6'000'000);
  EXPECT_EQ(std::get<Table>(open("rows.npy").data).rows(), count / 2);
  EXPECT_EQ(std::get<Volume>(open("scan.npy").data).values.size(), count);
}

TEST_F(LargerThanMemory, ArrowColumnsAreReadInOneBatchOrInMany) {
  io::writeFile(executor, folder / "many.arrow", Table{{hostColumn("x", numbers)}});
  EXPECT_TRUE(holds(arraysIn("many.arrow").front(), count));

  arrow::FloatBuilder builder;
  ASSERT_TRUE(builder.AppendValues(numbers).ok());
  const auto batch =
      arrow::RecordBatch::Make(arrow::schema({{"x", arrow::float32()}}), count, {*builder.Finish()});
  const auto writer =
      *arrow::ipc::MakeFileWriter(*arrow::io::FileOutputStream::Open(folder / "one.arrow"), batch->schema());
  ASSERT_TRUE(writer->WriteRecordBatch(*batch).ok() && writer->Close().ok());
  EXPECT_TRUE(holds(arraysIn("one.arrow").front(), count));
}

TEST_F(LargerThanMemory, APackedVolumeIsRefusedWithAWayOut) {
  io::writeFile(executor, folder / "scan.nii.gz",
                Volume{{400, 300, 100}, hostArray(std::vector<float>(count))});
  const MemoryLimit limit(40'000'000);
  EXPECT_THAT(refusalOf("scan.nii.gz"), mentions("[stride]", "not enough memory for 48 MB"));
}

TEST_F(LargerThanMemory, AFileThatIsCutShortWhileOpenIsNamedAsTheProgramEnds) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto countAfterCut = [this] {
    io::handleFatalSignals(io::writeToStandardError);
    const auto path = folder.write("scan.raw", bytesOf(numbers));
    const Array voxels = arraysIn("scan.raw", {.raw = {Shape{400, 300, 100}, ScalarType::float32}}).front();
    resize_file(path, 1000);
    remove_all(folder.path());
    histogram(executor, voxels, {});
  };
  EXPECT_EXIT(countAfterCut(), testing::ExitedWithCode(1), "scan.raw.* was cut short");
}

}  // namespace
}  // namespace warplens::test
