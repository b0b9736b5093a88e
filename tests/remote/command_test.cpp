// warplens-cli --remote, through a real OpenSSH server.
#include "app/model/project/project.hpp"
#include "app/remote/ssh/remote_shell.hpp"
#include "tests/cli/command_line.hpp"
#include "tests/support/test_server.hpp"

namespace warplens::test {
namespace {

class RemoteCommand : public testing::Test {
 protected:
  RemoteCommand() { server.write("points.csv", "x,y\n1,1\n2,1\n8,9\n9,9\n"); }

  /// With no terminal, ssh can ask nothing.
  [[nodiscard]] Exit run(const std::string& arguments) const {
    return runShell(folder, "DISPLAY= setsid --wait \"$cli\" " + arguments + " --backend cpu </dev/null");
  }

  /// Starts a long export, and runs `fault` once a part of it is on the disk. Gives the command's exit.
  [[nodiscard]] Exit exportUntil(const std::string& name, const std::string& fault) const {
    const std::string what = name.ends_with(".csv") ? "blobs --rows 3e7" : "porous --shape 400,400,400";
    return runShell(folder,
                    std::format(R"(set -m; "$cli" generate {} --remote gpu --backend cpu -o {} </dev/null &
      until ls -A '{}' | grep -q '^.part'; do sleep 0.01; done; {}; wait $!)",
                                what, name, server.home().string(), fault));
  }

  [[nodiscard]] bool isHomeTidyWithin(std::chrono::seconds time) const {
    const auto isTidy = [&] {
      return std::distance(std::filesystem::directory_iterator(server.home()), {}) == 1;
    };
    for (const auto deadline = std::chrono::steady_clock::now() + time;
         !isTidy() && std::chrono::steady_clock::now() < deadline;)
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    return isTidy();
  }

  TestServer server;
  ScratchFolder folder;
};

TEST_F(RemoteCommand, GivesWhatALocalOneDoesWithPathsFromTheServersHome) {
  folder.write("points.csv", server.read("points.csv"));
  const Exit here = run("kmeans points.csv -k 2 --json -o out.csv");
  remove(folder / "points.csv");
  const Exit there = run("kmeans points.csv -k 2 --json -o out.csv --remote gpu");
  EXPECT_EQ(there.status, 0) << there.errors;
  EXPECT_EQ(there.output, here.output);
  EXPECT_EQ(server.read("out.csv"), folder.read("out.csv"));

  const Exit wrong = run("histogram points.csv --column z --remote gpu");
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.errors, mentions("points.csv", "\"z\""));
  EXPECT_EQ(run("kmeans points.csv -k 2 -o points.csv --remote gpu").status, 2);
}

TEST_F(RemoteCommand, TakesHostsAndPathsAsText) {
  server.write("a b;$(touch x)'`.csv", "x\n1\n2\n");
  EXPECT_THAT(run(R"(info 'a b;$(touch x)'\''`.csv' --remote gpu --json)").output, mentions("\"rows\":2"));
  EXPECT_FALSE(exists(server.home() / "x"));
  for (const char* host : {"-oProxyCommand=true", "a@-oX", "gpu;true", "$(true)", "a b", ""}) {
    const Exit exit = run(std::format("info points.csv --remote '{}'", host));
    EXPECT_EQ(exit.status, 2) << host;
    EXPECT_THAT(errorOf([&] { model::Remote::from({{"remote", host}}); }), mentions("server"));
  }
}

TEST_F(RemoteCommand, SaysWhatToDoWhenTheLoginFails) {
  for (const auto& [host, advice] : {std::pair{"refusing", "refused the login. Check the user name"},
                                     {"stranger", "host key is not known"},
                                     {"impostor", "host key has changed"}}) {
    const Exit exit = run(std::format("info points.csv --remote {}", host));
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.errors, mentions(std::format("cannot connect to {}", host), advice));
  }
  server.cutLink();
  EXPECT_THAT(run("info points.csv --remote gpu").errors, mentions("does not answer. Check the network"));
  EXPECT_THAT(remote::explainLoginFailure(
                  "gpu9", 255, {"ssh: Could not resolve hostname gpu9: Name or service not known"}),
              mentions("there is no such host"));
}

TEST_F(RemoteCommand, CopiesTheEngineOnlyWhenToldTo) {
  EXPECT_THAT(run("info points.csv --remote bare").errors,
              mentions("no warplens-engine of this build", "--copy-engine"));
  EXPECT_FALSE(exists(server.home() / ".local"));

  const std::string login = folder.write(
      "ssh", std::format("#!/bin/sh\nulimit -f 100\nexec '{}/ssh' \"$@\"", server.folder().string()));
  const Exit full = runShell(
      folder,
      std::format("WARPLENS_SSH='sh {}' \"$cli\" info points.csv --remote bare --copy-engine", login));
  EXPECT_THAT(full.errors, mentions("cannot copy the engine to bare: there is no room"));
  EXPECT_TRUE(is_empty(server.home() / ".local/share/warplens/engines"));

  EXPECT_THAT(run("info points.csv --remote bare --copy-engine --json").output, mentions("\"rows\":4"));
  EXPECT_THAT(run("info points.csv --remote bare --json").output, mentions("\"rows\":4"));
}

TEST_F(RemoteCommand, PassesOverAnEngineOfAnotherBuild) {
  server.write(".bashrc", "PATH=$HOME:$PATH");
  std::ignore = server.writeScript("warplens-engine", "echo 0.0.1-0123456789abcdef; echo \"$*\" >>calls");
  EXPECT_THAT(run("info points.csv --remote bare").errors, mentions("no warplens-engine of this build"));
  EXPECT_EQ(server.read("calls"), "--build\n");
}

TEST_F(RemoteCommand, WorksThroughALauncherThatWaitsAndPassesOnlyWholeLines) {
  const std::string launcher = server.writeScript(
      "srun", R"(echo "job 7 queued for $1" >&2; sleep 0.3; echo banner; "${@:2}" | sed -u '')");
  const Exit exit =
      run(std::format("info points.csv --remote gpu --json --launcher \"{} 'two words'\"", launcher));
  EXPECT_THAT(exit.output, mentions("\"rows\":4"));
  EXPECT_THAT(exit.errors, mentions("waiting for the launcher", "job 7 queued for two words"));
  EXPECT_THAT(run("info points.csv --remote gpu --launcher no-such-srun").errors,
              mentions("did not start on gpu", "no-such-srun", "Check that the launcher works"));

  folder.write("local.csv", "x\n1\n");
  EXPECT_THAT(run("info local.csv --launcher env --json").output, mentions("\"rows\":1"));
}

TEST_F(RemoteCommand, NamesTheMissingDriver) {
  const Exit exit = runShell(folder, "CUDA_VISIBLE_DEVICES=-1 \"$cli\" info points.csv --remote gpu");
  EXPECT_EQ(exit.status, 0);
  EXPECT_THAT(exit.errors, mentions("no GPU can be used on gpu", "launcher", "NVIDIA driver"));
}

TEST_F(RemoteCommand, RunsAProjectFromThisComputerButNeverConnectsUnasked) {
  model::Project project{.remote = {"gpu", "touch launched;"}};
  const model::NodeId data = project.document.add({.name = "points.csv", .path = "points.csv"});
  project.document.add(
      {.analysis = "kmeans", .parameters = {{"k", 2}}, .inputs = {{model::dataInput, {data}}}});
  folder.write("work.warplens", model::projectText(project, folder / "work.warplens"));

  const Exit unasked = run("run work.warplens --output-dir out");
  EXPECT_EQ(unasked.status, 1);
  EXPECT_THAT(unasked.errors, mentions("add --remote gpu"));
  const Exit asked = run("run work.warplens --output-dir out --remote gpu");
  EXPECT_EQ(asked.status, 0) << asked.errors;
  EXPECT_THAT(server.read("out/summary.csv"), mentions("points.csv"));
  EXPECT_FALSE(exists(server.home() / "launched") || exists(folder / "launched"));
}

TEST_F(RemoteCommand, LeavesNoPartOfAnExportWhenTheLinkIsCut) {
  const Exit exit = exportUntil("out.csv", std::format("touch '{}/link/cut'", server.folder().string()));
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.errors, mentions("the link to gpu was lost", "run the command again"));
  EXPECT_TRUE(isHomeTidyWithin(std::chrono::seconds(5)));
}

TEST_F(RemoteCommand, LeavesNoPartOfAFolderWhenItIsInterrupted) {
  EXPECT_EQ(exportUntil("out.zarr", "kill -INT $!").status, 130);
  EXPECT_TRUE(isHomeTidyWithin(std::chrono::seconds(5)));
}

TEST_F(RemoteCommand, AnEngineThatHearsNothingStopsItsWorkAndSaysThatTheLinkWasLost) {
  // This launcher lets the command through and then holds back all input, as when a laptop sleeps.
  const std::string launcher = server.writeScript("deaf", R"("$@" < <(timeout 1.5 cat; exec sleep 12 2>&-))");
  const Exit exit = run("generate uniform --rows 2e5 -o many.npy --remote gpu");
  ASSERT_EQ(exit.status, 0);
  EXPECT_THAT(
      run("kmeans many.npy -k 40 --restarts 10000 --tolerance 0 --remote gpu --launcher " + launcher).errors,
      mentions("nothing came for 8 seconds", "the link to gpu was lost"));
}

}  // namespace
}  // namespace warplens::test
