// warplens-load-bench FILE: reads a file into host memory once, and prints the time and the memory as JSON.
#include <nlohmann/json.hpp>

#include <chrono>
#include <fstream>
#include <iostream>

#include "app/io/files.hpp"

namespace warplens::bench {
namespace {

Index peakResidentBytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  Index kibibytes = 0;
  status >> kibibytes;
  return kibibytes << 10;
}

Index bytesOf(const Dataset& data) {
  if (const auto* volume = std::get_if<Volume>(&data)) return volume->values.bytes().size();
  Index bytes = 0;
  for (const Column& column : std::get<Table>(data).columns) {
    bytes += column.values.bytes().size() + column.values.validBits().size();
    if (column.dictionary) bytes += column.dictionary->bytes();
  }
  return bytes;
}

nlohmann::ordered_json timeLoading(const std::filesystem::path& path) {
  const Index before = peakResidentBytes();
  const auto start = std::chrono::steady_clock::now();
  const io::Contents contents = io::readFile(Executor(Device::cpu), path);
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  return {
      {"ms", time.count()}, {"bytes", bytesOf(contents.data)}, {"peak_bytes", peakResidentBytes() - before}};
}

}  // namespace
}  // namespace warplens::bench

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::runtime_error("name one file");
    std::cout << warplens::bench::timeLoading(argv[1]).dump(2) << '\n';
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "warplens-load-bench: " << error.what() << '\n';
    return 1;
  }
}
