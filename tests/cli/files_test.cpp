// Whatever befalls the program, it loses no file and leaves none half-written.
#include <csignal>
#include <format>

#include "tests/cli/command_line.hpp"

namespace warplens::test {
namespace {

using testing::FieldsAre;

class UsersFiles : public testing::Test {
 protected:
  [[nodiscard]] Exit run(const std::string& arguments) const {
    return runShell(folder, "\"$cli\" " + arguments + " --backend cpu");
  }

  /// Runs `act` while the command is writing its output.
  [[nodiscard]] Exit whileWriting(const std::string& command, const std::string& act) const {
    return runShell(folder, command + " --backend cpu --output out.csv & " +
                                "until ls .part-* >/dev/null 2>&1 || ! kill -0 $!; do sleep 0.01; done; " +
                                act + "; wait $!");
  }

  ScratchFolder folder;
};

TEST_F(UsersFiles, ThatAreReadAreReplacedOnlyOnRequest) {
  const std::string rows = "x\n1.5\n2.5\n";
  folder.write("t.csv", rows);
  folder.write("centres.csv", rows);
  create_symlink(folder / "t.csv", folder / "link.csv");
  for (const char* command :
       {"histogram t.csv -o ./t.csv", "histogram t.csv -o link.csv",
        "kmeans t.csv -k 2 --output-centers t.csv", "kmeans t.csv --centers centres.csv -o centres.csv"})
    EXPECT_THAT(run(command), FieldsAre(2, "", mentions("is an input", "--overwrite-input"))) << command;
  EXPECT_EQ(folder.read("t.csv") + folder.read("centres.csv"), rows + rows);

  EXPECT_EQ(run("sort t.csv --column x --descending -o t.csv --overwrite-input").status, 0);
  EXPECT_EQ(folder.read("t.csv"), "\"x\"\n2.5\n1.5\n");
}

TEST_F(UsersFiles, ThatArePartOfAnOpenedFolderAreInputsToo) {
  create_directory(folder / "parts");
  EXPECT_EQ(run("generate normal --rows 5 -o parts/a.parquet").status, 0);
  EXPECT_THAT(run("info parts -o parts/a.parquet").errors, mentions("is an input"));
}

TEST_F(UsersFiles, StayWholeAndAloneAfterASignal) {
  folder.write("out.csv", "earlier");
  for (const auto& [signal, status] : {std::pair{"TERM", 130}, {"HUP", 130}, {"XCPU", 128 + SIGXCPU}}) {
    const Exit exit = whileWriting("ulimit -c 0; env --default-signal \"$cli\" generate uniform --rows 5e7",
                                   std::format("kill -{} $!", signal));
    EXPECT_EQ(exit.status, status) << signal;
    EXPECT_EQ(folder.read("out.csv"), "earlier");
    EXPECT_EQ(folder.fileCount(), 3) << signal;
  }
}

TEST_F(UsersFiles, AreWrittenToTheEndUnderNohup) {
  EXPECT_EQ(whileWriting("nohup \"$cli\" generate uniform --rows 2e6", "kill -HUP $!").status, 0);
  EXPECT_EQ(std::ranges::count(folder.read("out.csv"), '\n'), 2'000'001);
}

}  // namespace
}  // namespace warplens::test
