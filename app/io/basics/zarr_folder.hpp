// What a folder is to Zarr: an array or a group, with attributes.
#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <optional>

namespace warplens::io {

/// Takes Python's NaN and Infinity for text. Throws Error if the file is no JSON object.
nlohmann::json readZarrJson(const std::filesystem::path& file);

struct ZarrNode {
  std::filesystem::path folder;
  /// 2 or 3
  int version = 2;
  /// The description of an array. It is null for a group.
  nlohmann::json array;
  nlohmann::json attributes = nlohmann::json::object();

  /// Throws Error if the folder is no Zarr, or if its metadata is damaged.
  static ZarrNode open(const std::filesystem::path& folder);

  /// Gives OME's attributes, which Zarr 3 keeps apart from others.
  [[nodiscard]] const nlohmann::json& ome() const {
    return attributes.contains("ome") ? attributes["ome"] : attributes;
  }
  [[nodiscard]] bool isArray() const { return !array.is_null(); }
  [[nodiscard]] bool isImage() const { return ome().contains("multiscales"); }
  /// Its images are in the folders 0, 1, ...
  [[nodiscard]] bool holdsSeries() const { return !isImage() && ome().contains("bioformats2raw.layout"); }
};

/// Gives the folder for the labels of what is read from `path`, or nothing unless that is an OME-Zarr scan.
std::optional<std::filesystem::path> labelsFolderOf(const std::filesystem::path& path,
                                                    const std::optional<std::string>& series);

}  // namespace warplens::io
