#include "app/io/basics/names.hpp"

#include <algorithm>
#include <format>
#include <fstream>
#include <map>
#include <ranges>

#include "app/io/basics/scan.hpp"
#include "base/words.hpp"

namespace warplens::io {
namespace {

std::string withNumbersPadded(std::string_view name) {
  std::string padded;
  while (!name.empty()) {
    padded += takeWhile(name, std::not_fn(isDigit));
    padded += std::format("{:0>40}", takeWhile(name, isDigit));
  }
  return padded;
}

}  // namespace

bool hasExtension(const std::filesystem::path& path, std::string_view extension) {
  return inLowerCase(path.filename()).ends_with(extension);
}

std::string patternOf(const std::filesystem::path& file, std::optional<std::size_t> only) {
  const std::string name = inLowerCase(file.filename());
  std::string pattern;
  std::size_t position = 0;
  for (std::string_view rest = name; !rest.empty(); ++position) {
    pattern += takeWhile(rest, std::not_fn(isDigit));
    const std::string_view digits = takeWhile(rest, isDigit);
    pattern += !digits.empty() && only.value_or(position) == position ? "#" : digits;
  }
  return pattern;
}

std::vector<std::string> numbersIn(const std::filesystem::path& file) {
  const std::string name = file.filename();
  std::vector<std::string> numbers;
  for (std::string_view rest = name; takeWhile(rest, std::not_fn(isDigit)), !rest.empty();)
    numbers.emplace_back(takeWhile(rest, isDigit));
  return numbers;
}

bool hasSignature(const std::filesystem::path& file, Index offset, std::string_view signature) {
  std::string found(signature.size(), '\0');
  std::ifstream(file, std::ios::binary).seekg(offset).read(found.data(), std::ssize(found));
  return found == signature;
}

bool isZarrFolder(const std::filesystem::path& path) {
  return std::ranges::any_of(std::array{"zarr.json", ".zgroup", ".zarray"}, [&](const char* name) {
    std::error_code absent;
    return is_regular_file(path / name, absent);
  });
}

void sortNaturally(Paths& paths) {
  std::ranges::sort(paths);  // Which settles ties.
  std::multimap<std::string, std::filesystem::path> sorted;
  for (const auto& path : paths) sorted.emplace(withNumbersPadded(inLowerCase(path)), path);
  std::ranges::copy(std::views::values(sorted), paths.begin());
}

}  // namespace warplens::io
