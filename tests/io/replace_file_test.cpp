#include <sys/syscall.h>
#include <unistd.h>

#include "tests/io/file_test.hpp"

namespace {

/// While it is set, it gives the cause of each sync's failure, or 0.
std::function<int(const std::filesystem::path&)> syncStandIn;

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's names are reserved.
extern "C" int fsync(int descriptor) {
  if (!syncStandIn) return static_cast<int>(syscall(SYS_fsync, descriptor));
  errno = syncStandIn(std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor)));
  return errno == 0 ? 0 : -1;
}

namespace warplens::test {
namespace {

class ReplacedFile : public FileTest {
 protected:
  void TearDown() override { syncStandIn = {}; }

  [[nodiscard]] std::string replace() const {
    return errorOf([this] { io::writeText(path, "new"); });
  }

  std::filesystem::path path = folder.write("out.txt", "old");
};

TEST_F(ReplacedFile, StaysUntilTheNewOneIsOnTheDisk) {
  Texts seen;
  syncStandIn = [&](const std::filesystem::path& synced) {
    seen.push_back((is_directory(synced) ? "folder" : folder.read(synced.filename().native())) + " beside " +
                   folder.read("out.txt"));
    return 0;
  };
  EXPECT_EQ(replace(), "no error");
  EXPECT_THAT(seen, testing::ElementsAre("new beside old", "folder beside new"));
}

TEST_F(ReplacedFile, StaysIfTheDiskFails) {
  syncStandIn = [](const std::filesystem::path& /*synced*/) { return EIO; };
  EXPECT_THAT(replace(), mentions("out.txt", "Input/output error"));
  EXPECT_EQ(folder.read("out.txt"), "old");
  EXPECT_EQ(folder.fileCount(), 1);
}

TEST_F(ReplacedFile, StaysIfItIsWriteProtected) {
  permissions(path, std::filesystem::perms::owner_read);
  EXPECT_THAT(replace(), mentions("out.txt", "write-protected"));
  EXPECT_EQ(folder.read("out.txt"), "old");
}

}  // namespace
}  // namespace warplens::test
