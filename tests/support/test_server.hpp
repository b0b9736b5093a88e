#pragma once

#include <format>
#include <thread>

#include "tests/support/scratch_folder.hpp"

namespace warplens::test {

/// It is the OpenSSH server that tests/packaging/with_server has set up, and the network before it.
class TestServer {
 public:
  TestServer() {
    const char* folder = secure_getenv("WARPLENS_TEST_SERVER");
    if (folder == nullptr)
      throw std::runtime_error("run this test through tests/packaging/with_server, as ctest does");
    folder_ = folder;
  }
  TestServer(const TestServer&) = delete;
  TestServer& operator=(const TestServer&) = delete;
  ~TestServer() {
    std::error_code ignored;
    for (const char* emptied : {"link", "home"}) {
      remove_all(folder_ / emptied, ignored);
      create_directory(folder_ / emptied, ignored);
    }
  }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] std::filesystem::path home() const { return folder_ / "home"; }
  [[nodiscard]] bool hasTemporaryFiles() const { return !is_empty(folder_ / "tmp"); }

  void write(const std::filesystem::path& name, std::string_view bytes) const {
    create_directories((home() / name).parent_path());
    std::ofstream(home() / name, std::ios::binary) << bytes;
  }
  [[nodiscard]] std::string read(const std::filesystem::path& name) const {
    std::ifstream file(home() / name, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }
  /// Gives the command that runs it.
  [[nodiscard]] std::string writeScript(const std::string& name, const std::string& script) const {
    write(name, "#!/bin/bash\n" + script);
    permissions(home() / name, std::filesystem::perms::owner_all);
    return "./" + name;
  }

  void shapeLink(int roundTripMilliseconds, int megabits) const {
    std::ofstream(folder_ / "link/shape") << roundTripMilliseconds << ' ' << megabits;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  void cutLink() const { std::ofstream(folder_ / "link/cut") << ""; }
  void silenceLink() const { std::ofstream(folder_ / "link/silent") << ""; }
  void mendLink() const {
    for (const char* fault : {"cut", "silent"}) remove(folder_ / "link" / fault);
  }

 private:
  std::filesystem::path folder_;
};

/// An orphan that has ended is listed as a zombie until it is reaped.
inline bool isRunning(int pid) {
  std::string status;
  std::getline(std::ifstream(std::format("/proc/{}/stat", pid)), status);
  return !status.empty() && status.find(") Z ") == std::string::npos;
}

}  // namespace warplens::test
