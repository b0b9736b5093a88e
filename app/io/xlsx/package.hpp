// A workbook is a zip archive of XML files.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/io/xml.hpp"
#include "compute/backend/executor.hpp"

struct zip;

namespace warplens::io {

class Package {
 public:
  Package(const Executor& executor, const std::filesystem::path& path);

  [[nodiscard]] bool has(const std::string& name) const;

  /// Streams one file through the listener, since a sheet may unpack to gigabytes. Gives how much of it that
  /// was.
  // NOLINTNEXTLINE(modernize-use-nodiscard): most listeners take it all.
  double parse(const std::string& name, const XmlListener& listener) const;

 private:
  const Executor* executor_;
  std::shared_ptr<zip> archive_;
};

struct PackageEntry {
  std::string name;
  std::string xml;
};

/// Entries must be whole, since libzip marks one of unknown size as Zip64, which spreadsheets may refuse.
void writePackage(const Executor& executor, const std::filesystem::path& path,
                  const std::vector<PackageEntry>& entries);

}  // namespace warplens::io
