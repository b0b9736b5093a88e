#pragma once

#include <ctime>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>

namespace warplens::test {

inline std::string procFile(int pid, const char* name) {
  std::ifstream file(std::filesystem::path("/proc") / std::to_string(pid) / name);
  std::string text;
  std::getline(file, text, '\n');
  return text;
}

/// Gives the process ids, by rank, of the shards that descend from a process.
inline std::map<int, int> shardsUnder(int ancestor) {
  std::map<int, int> shards;
  std::ifstream environment("/proc/" + std::to_string(ancestor) + "/environ");
  for (std::string entry;
       procFile(ancestor, "comm") == "warplens-shard" && std::getline(environment, entry, '\0');) {
    if (entry.starts_with("PMI_RANK=")) shards[std::stoi(entry.substr(entry.find('=') + 1))] = ancestor;
  }
  std::error_code hasEnded;
  for (const auto& thread :
       std::filesystem::directory_iterator("/proc/" + std::to_string(ancestor) + "/task", hasEnded)) {
    std::ifstream children(thread.path() / "children");
    for (int child = 0; children >> child;) shards.merge(shardsUnder(child));
  }
  return shards;
}

/// Gives the processor time that a process has used, in seconds.
inline double processorTimeOf(int pid) {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(pid, &clock) == 0) clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

}  // namespace warplens::test
