#include "app/remote/ssh/copy_engine.hpp"

#include <format>
#include <future>
#include <regex>

#include "app/remote/link/connection.hpp"
#include "app/remote/link/greeting.hpp"
#include "base/format.hpp"

namespace warplens::remote {
namespace {

/// Each file waits to be asked for, since some kinds of `head` read past their count.
constexpr const char* copyScript = R"sh(
mkdir -p "${folder%/*}" && part=$(mktemp -d "$folder.part-XXXXXX") || exit
trap 'rm -rf "$part"' EXIT
trap 'exit 1' HUP PIPE TERM
free=$(df -Pk "$part" | awk 'NR == 2 { print $4 }')
if [ "${free:-$kilobytes}" -lt "$kilobytes" ]; then echo "No space left in ${folder%/*}" >&2; exit 1; fi
mkdir -p "$part/mpi/bin" && ln -s .. "$part/mpi/lib" || exit
while say next && read -r size name && [ "$size" != end ]; do
  head -c "$size" | gzip -d >"$part/$name" || exit
done
[ "$size" = end ] && chmod +x "$part"/warplens-* "$part"/mpi/bin/* || exit
fits "$part/warplens-engine" || exit
rm -rf "$folder" && mv "$part" "$folder" || exit
say copied)sh";

std::string adviceOnCopying(const std::string& reason, Index bytes) {
  const auto says = [&](const char* words) { return reason.find(words) != std::string::npos; };
  if (says("No space left") || says("quota exceeded") || says("File too large") || says("size limit")) {
    return std::format(
        "there is no room for its {} ({}). Free some space there, or have warplens-engine put on the PATH",
        formatBytes(bytes), reason);
  }
  return reason + ". Have warplens-engine of this build put on the PATH there";
}

}  // namespace

EngineFiles EngineFiles::find() {
  const std::regex library(R"(\t(\S+) => (/.*) \(0x)");
  const std::regex ofSystem(R"((lib(c|dl|m|pthread|resolv|rt|util)|.*ld-linux.*)\.so.*)");
  EngineFiles found{{{engineProgram(), "warplens-engine"}}};
  for (const std::string& name : {std::string(shardProgram), std::format("{}/mpiexec", launcherFolder),
                                  std::format("{}/hydra_pmi_proxy", launcherFolder)})
    found.files.push_back({programBeside(name), name});
  // A shard has all of the engine's libraries, and those of MPI and so of its launcher.
  const std::string listing = outputOf({"ldd", programBeside(shardProgram)});
  for (std::sregex_iterator match(listing.begin(), listing.end(), library), end; match != end; ++match) {
    if (!std::regex_match(match->str(1), ofSystem)) found.files.push_back({match->str(2), match->str(1)});
  }
  for (const File& file : found.files) found.bytes += static_cast<Index>(file_size(file.path));
  return found;
}

void copyEngine(RemoteShell& shell, const EngineFiles& engine, const decltype(Login::report)& report) {
  const std::string host = shell.remote().name();
  const auto expect = [&](std::string_view word) {
    if (shell.hear() != word) throw Error("its shell gave an odd answer");
  };
  const auto startPacking = [&](std::size_t file) {
    return std::async(std::launch::async, outputOf,
                      std::vector<std::string>{"gzip", "-1cf", "--", engine.files[file].path});
  };
  try {
    shell.run(std::format("kilobytes={}{}", engine.bytes / 1000, copyScript));
    std::future<std::string> packing = startPacking(0);
    double done = 0;
    for (std::size_t file = 0; file < engine.files.size(); ++file) {
      report("Copying the engine to " + host, done / static_cast<double>(engine.bytes));
      const std::string packed = packing.get();
      if (file + 1 < engine.files.size()) packing = startPacking(file + 1);
      expect("next");
      shell.send(std::format("{} {}\n", packed.size(), engine.files[file].name));
      shell.send(packed);
      done += static_cast<double>(file_size(engine.files[file].path));
    }
    expect("next");
    shell.send("end\n");
    expect("copied");
  } catch (const Broken&) {
    throw;
  } catch (const Error& error) {
    throw Error(
        std::format("cannot copy the engine to {}: {}", host, adviceOnCopying(error.what(), engine.bytes)));
  }
}

}  // namespace warplens::remote
