#pragma once

#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplens::test {

struct Exit {
  int status = 0;
  std::string output;
  std::string errors;
};

/// In `script`, `cli` is the program.
inline Exit runShell(const ScratchFolder& folder, const std::string& script) {
  const std::string command =
      "cd '" + folder.path().string() + "'; cli='" WARPLENS_PROGRAM "'; (" + script + ") >stdout 2>stderr";
  // NOLINTNEXTLINE(bugprone-command-processor,concurrency-mt-unsafe): through a shell, as a user would.
  const int status = std::system(command.c_str());
  return {WEXITSTATUS(status), folder.read("stdout"), folder.read("stderr")};
}

class CommandLine : public BackendTest {
 protected:
  [[nodiscard]] static std::string backend() { return GetParam() == Device::cpu ? "cpu" : "cuda"; }

  [[nodiscard]] Exit run(const std::string& arguments) const {
    return runShell(folder, "\"$cli\" " + arguments + " --backend " + backend());
  }

  /// The report may have further fields.
  void expectReport(const std::string& arguments, const char* expected) const {
    const Exit exit = run(arguments + " --json");
    ASSERT_EQ(exit.status, 0) << exit.errors;
    const auto report = nlohmann::json::parse(exit.output);
    EXPECT_EQ(report["backend"], backend());
    const auto fields = nlohmann::json::parse(expected).flatten();
    for (const auto& [path, value] : fields.items())
      EXPECT_EQ(report.at(nlohmann::json::json_pointer(path)), value) << path;
  }

  ScratchFolder folder;
};

}  // namespace warplens::test
