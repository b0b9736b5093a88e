// What the formats that keep a volume as separate pictures have in common.
#pragma once

#include "app/io/basics/names.hpp"
#include "app/io/volumes/scan.hpp"

namespace warplens::io {

/// How one page of pixels is laid out, once it is decoded.
struct PageLayout {
  Index width = 0;
  Index height = 0;
  /// Colours, or grey and opacity. A palette's indices are one.
  Index samples = 1;
  ScalarType type = ScalarType::uint8;
  bool holdsHalves = false;

  bool operator==(const PageLayout&) const = default;

  /// "512 × 512 of uint16"
  [[nodiscard]] std::string describe() const;
  [[nodiscard]] Scan stackedAs(Index slices) const {
    return {dimensionsOf({width, height, slices}, samples), type, holdsHalves};
  }
};

/// Throws Error with the name of a file whose layout is not that of the others.
void requireAlike(const Paths& files, const std::vector<PageLayout>& layouts);

/// A file that is one slice, of which the header has been read.
struct Picture {
  PageLayout layout;
  Geometry geometry;
  /// Nothing is known of z, unless the file was saved from a stack.
  bool lacksSliceSpacing = true;
  Rescale rescale;
  /// In a set of OME files, these are its time, channel and slice.
  std::array<Index, 3> plane{};
  /// Once at most.
  std::function<void(std::byte* to)> decode;
  std::vector<std::string> channelNames;
};

Picture openPng(const std::filesystem::path& path);
/// Throws Error if it has several pages.
Picture openTiffSlice(const Executor& executor, const std::filesystem::path& path);

}  // namespace warplens::io
