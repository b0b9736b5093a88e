#include "compute/core/cgroup.hpp"

#include <algorithm>
#include <fstream>
#include <string>

namespace warplens {
namespace {

struct CgroupVersion {
  /// This stands before the group's path in /proc/self/cgroup.
  std::string_view controller;
  const char* mount;
  const char* limit;
  const char* usage;
  std::string_view statisticPrefix;
};

constexpr CgroupVersion cgroupVersions[] = {
    {"0::", "sys/fs/cgroup", "memory.max", "memory.current", ""},
    {":memory:", "sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"}};

void applyGroup(const std::filesystem::path& group, const CgroupVersion& version, CgroupMemory& memory) {
  Index limit = 0;
  if (!(std::ifstream(group / version.limit) >> limit)) return;  // A group with no limit says "max".
  Index used = 0;
  std::ifstream(group / version.usage) >> used;
  const std::string prefix(version.statisticPrefix);
  std::ifstream statistics(group / "memory.stat");
  std::string name;
  for (std::uint64_t bytes = 0; statistics >> name >> bytes;) {
    if (name == prefix + "active_file" || name == prefix + "inactive_file") used -= static_cast<Index>(bytes);
  }
  memory.limit = std::min(memory.limit, limit);
  memory.available = std::min(memory.available, limit - std::max<Index>(used, 0));
}

}  // namespace

CgroupMemory cgroupMemory(const std::filesystem::path& root) {
  CgroupMemory memory;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    for (const CgroupVersion& version : cgroupVersions) {
      const std::size_t at = line.find(version.controller);
      if (at == std::string::npos) continue;
      // A container sees its own group at the top, whatever path it is told.
      std::filesystem::path group = root / version.mount;
      applyGroup(group, version, memory);
      for (const auto& name :
           std::filesystem::path(line.substr(at + version.controller.size())).relative_path())
        applyGroup(group /= name, version, memory);
    }
  }
  return memory;
}

}  // namespace warplens
