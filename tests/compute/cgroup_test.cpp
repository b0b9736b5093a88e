#include "compute/core/cgroup.hpp"

#include <gtest/gtest.h>

#include "tests/support/scratch_folder.hpp"

namespace warplens::test {
namespace {

class ControlGroup : public testing::Test {
 protected:
  void write(const std::filesystem::path& name, std::string_view text) const {
    create_directories(root.path() / name.parent_path());
    root.write(name.native(), text);
  }

  [[nodiscard]] std::pair<Index, Index> limitAndRoom() const {
    const CgroupMemory memory = cgroupMemory(root.path());
    return {memory.limit, memory.available};
  }

  ScratchFolder root;
};

TEST_F(ControlGroup, OfABatchJobIsBoundByTheGroupsAboveIt) {
  write("proc/self/cgroup", "0::/job/step\n");
  write("sys/fs/cgroup/job/step/memory.max", "max\n");
  write("sys/fs/cgroup/job/memory.max", "8000\n");
  write("sys/fs/cgroup/job/memory.current", "5000\n");
  write("sys/fs/cgroup/job/memory.stat", "anon 2000\nactive_file 1000\ninactive_file 2000\n");
  EXPECT_EQ(limitAndRoom(), std::pair(8000L, 6000L));
}

TEST_F(ControlGroup, OfAContainerInVersion1IsAtTheTop) {
  write("proc/self/cgroup", "5:cpu:/docker/a1\n4:memory:/docker/a1\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "4000\n");
  write("sys/fs/cgroup/memory/memory.usage_in_bytes", "1500\n");
  write("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 500\n");
  EXPECT_EQ(limitAndRoom(), std::pair(4000L, 3000L));
}

TEST_F(ControlGroup, ThatIsAbsentLimitsNothing) {
  EXPECT_EQ(limitAndRoom().first, std::numeric_limits<Index>::max());
}

}  // namespace
}  // namespace warplens::test
