// warplens-cli --shards with real MPI, on the two hosts that tests/packaging/with_hosts provides.
#include <sys/resource.h>
#include <unistd.h>

#include <future>

#include "tests/cli/command_line.hpp"
#include "tests/support/shard_processes.hpp"

namespace warplens::test {
namespace {

using namespace std::chrono_literals;

class ShardedCommand : public testing::Test {
 protected:
  static constexpr const char* onBothHosts = R"( --shards 3 --launcher "$WARPLENS_TEST_LAUNCHER")";

  [[nodiscard]] Exit run(const std::string& arguments) const {
    return runShell(folder, "\"$cli\" " + arguments + " --backend cpu");
  }

  void expectSameBytes(const std::string& command, const std::string& output) const {
    SCOPED_TRACE(command);
    const auto reportOf = [&](const std::string& options) {
      const Exit exit = run(std::format("{} --json -o {}{}", command, output, options));
      EXPECT_EQ(exit.status, 0) << exit.errors;
      return exit.output.substr(0, exit.output.find("\"device\""));
    };
    const std::string report = reportOf("");
    const std::string bytes = folder.read(output);
    for (const char* options : {" --shards 2", " --shards 7", onBothHosts}) {
      remove(folder / output);
      EXPECT_EQ(reportOf(options), report) << options;
      EXPECT_TRUE(folder.read(output) == bytes) << options;
    }
  }

  /// Starts a long export, and sends a signal to one shard once a part of it is on the disk.
  [[nodiscard]] Exit exportUntilSignal(int rank, int signal) const {
    auto exit =
        std::async([&] { return run(std::string("generate blobs --rows 2e7 -o out.csv") + onBothHosts); });
    while (!hasPartFile() && exit.wait_for(10ms) == std::future_status::timeout) {
    }
    kill(shardsUnder(getpid()).at(rank), signal);
    EXPECT_EQ(exit.wait_for(10s), std::future_status::ready);
    return exit.get();
  }

  [[nodiscard]] bool hasPartFile() const {
    return std::ranges::any_of(std::filesystem::directory_iterator(folder.path()), [](const auto& entry) {
      return entry.path().filename().native().starts_with(".part");
    });
  }

  /// Gives the most memory that a command had, in bytes.
  [[nodiscard]] Index peakOf(const std::string& arguments) const {
    const std::string script = std::format("cd '{}'; exec '{}' {} --backend cpu >/dev/null",
                                           folder.path().string(), WARPLENS_PROGRAM, arguments);
    const pid_t child = fork();
    if (child == 0) _exit(execl("/bin/sh", "sh", "-c", script.c_str(), nullptr));
    int status = 0;
    rusage usage{};
    wait4(child, &status, 0, &usage);
    EXPECT_EQ(status, 0);
    return usage.ru_maxrss * 1024;  // NOLINT(cppcoreguidelines-pro-type-union-access): glibc declares it so.
  }

  void expectHalfTheMemorySuffices(const std::string& command) const {
    const Index half = peakOf(command) / 2;
    const std::string limit = std::format("prlimit --data={} ", half);
    const Exit alone = runShell(folder, std::format("{} \"$cli\" {} --backend cpu", limit, command));
    EXPECT_NE(alone.status, 0) << "the limit has no effect";
    const Exit exit =
        runShell(folder, std::format("{} \"$cli\" {} --backend cpu --shards 4", limit, command));
    EXPECT_EQ(exit.status, 0) << half << " bytes: " << exit.errors;
  }

  ScratchFolder folder;
};

TEST_F(ShardedCommand, TablesGiveTheSameBytes) {
  expectSameBytes("generate blobs --rows 50001", "blobs.csv");
  expectSameBytes("kmeans blobs.csv -k 4", "clusters.parquet");
  expectSameBytes("group clusters.parquet --by cluster", "groups.csv");
  expectSameBytes("generate pairs --rows 1e5 --ids 300", "pairs.npy");
  expectSameBytes("dedup pairs.npy", "kept.csv");
}

TEST_F(ShardedCommand, VolumesGiveTheSameBytes) {
  expectSameBytes("generate vessels --shape 45,41,5", "thin.nrrd");
  expectSameBytes("hysteresis thin.nrrd --low 0.22 --high 0.6", "mask.nii.gz");
  expectSameBytes("generate porous --shape 50,50,50", "rock.tif");
  expectSameBytes("components rock.tif", "objects.csv");
}

TEST_F(ShardedCommand, TheTwoHostsTalkOverTheirCable) {
  const Exit exit = runShell(folder, std::format(R"(
    received() {{ awk '$1 == "eth0:" {{ print $2 }}' /proc/net/dev; }}; before=$(received)
    "$cli" generate pairs --rows 1e6 -o pairs.npy --backend cpu {} >&2; echo $(($(received) - before)))",
                                                 onBothHosts));
  EXPECT_GT(std::stoll(exit.output), file_size(folder / "pairs.npy") / 4) << exit.errors;
}

TEST_F(ShardedCommand, AFaultInTheLastShardsRowsIsToldAsByOneProcess) {
  std::string text = "a,b\n";
  for (int row = 0; row < 400'000; ++row) text += row == 399'000 ? "1,2,3,4\n" : "123456,654321\n";
  folder.write("ragged.csv", text);
  const Exit alone = run("info ragged.csv");
  const Exit sharded = run("info ragged.csv --shards 3");
  EXPECT_EQ(sharded.status, 1);
  EXPECT_EQ(sharded.errors, alone.errors);
}

TEST_F(ShardedCommand, AKilledShardIsAMessageAndLeavesNoPartFile) {
  const Exit exit = exportUntilSignal(1, SIGKILL);
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.errors, mentions("one of its shards was killed"));
  EXPECT_FALSE(hasPartFile());
}

TEST_F(ShardedCommand, OnOneMachineTheyOpenNoPortAndEndTogether) {
  for (const int signal : {SIGKILL, SIGSTOP}) {
    auto exit = std::async([&] { return run("generate blobs --rows 2e7 -o out.csv --shards 3"); });
    while (!hasPartFile() && exit.wait_for(10ms) == std::future_status::timeout) {
    }
    const std::map<int, int> shards = shardsUnder(getpid());
    const Exit listeners =
        runShell(folder, std::format(R"(awk '$4 == "0A"' /proc/{}/net/tcp*)", shards.at(0)));
    EXPECT_EQ(listeners.output + listeners.errors, "");
    kill(shards.at(1), signal);
    EXPECT_THAT(exit.get().errors, mentions(signal == SIGKILL ? "shards was killed" : "no longer answers"));
    EXPECT_FALSE(hasPartFile());
    for (const int pid : std::views::values(shards)) EXPECT_NE(kill(pid, 0), 0);
  }
}

TEST_F(ShardedCommand, SeveralCanStartAtOnceOnOneMachine) {
  const Exit exit = runShell(
      folder,
      R"(seq 6 | xargs -P 6 -I {} timeout 60 "$cli" generate normal --rows 9 -o {}.csv --shards 2 --backend cpu)");
  EXPECT_EQ(exit.status, 0) << exit.errors;
}

TEST_F(ShardedCommand, AFrozenShardIsAMessageAndLeavesNoPartFile) {
  const Exit exit = exportUntilSignal(2, SIGSTOP);
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.errors, mentions("shard 3 of 3 no longer answers"));
  EXPECT_FALSE(hasPartFile());
}

TEST_F(ShardedCommand, ALauncherThatDoesNotJoinThemIsRefused) {
  const std::string launcher = folder.writeScript("apart", R"(shift 2; exec "$@")");
  const Exit exit = run("generate normal --rows 10 -o out.csv --shards 2 --launcher " + launcher);
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.errors, mentions("has joined 1 of 2 shards"));
}

TEST_F(ShardedCommand, FourNeedHalfTheMemoryForKMeans) {
  ASSERT_EQ(run("generate blobs --rows 8e7 -o blobs.parquet").status, 0);
  expectHalfTheMemorySuffices("kmeans blobs.parquet -k 5 --max-iterations 3");
}

TEST_F(ShardedCommand, FourNeedHalfTheMemoryForDedup) {
  ASSERT_EQ(run("generate pairs --rows 5e7 -o pairs.npy").status, 0);
  expectHalfTheMemorySuffices("dedup pairs.npy");
}

TEST_F(ShardedCommand, FourNeedHalfTheMemoryForObjects) {
  ASSERT_EQ(run("generate noise --shape 500,500,500 -o noise.nrrd").status, 0);
  expectHalfTheMemorySuffices("components noise.nrrd --low 0.95 --high 0.95");
}

}  // namespace
}  // namespace warplens::test
