#include "app/io/images/tiff_images.hpp"

#include <format>

#include "app/io/images/ome.hpp"
#include "base/error.hpp"
#include "base/format.hpp"

namespace warplens::io {
namespace {

struct TiffPage {
  std::uint64_t directory = 0;
  /// A thumbnail or a mask has none.
  std::optional<PageLayout> layout;
  /// The description is left empty if it repeats the one before.
  std::string description;
};

std::vector<TiffPage> listPages(const Executor& executor, const TiffFile& file) {
  std::vector<TiffPage> pages;
  std::string lastDescription;
  while (true) {
    executor.checkStop();
    TiffPage& page = pages.emplace_back(TIFFCurrentDirOffset(file.get()));
    if (pages.size() == 1 ||
        (file.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0) {
      page.layout = file.layout();
      file.requireWhole();
      const std::string_view description = file.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, "");
      if (!description.empty() && description != lastDescription)
        page.description = lastDescription = description;
    }
    if (TIFFLastDirectory(file.get()) != 0) return pages;
    file.require(TIFFReadDirectory(file.get()) != 0);
  }
}

std::vector<TiffImage> imagesOfOme(const std::vector<TiffPage>& pages, const std::filesystem::path& path) {
  std::vector<TiffImage> images;
  for (const OmeImage& described : parseOme(pages.front().description, path.filename(), std::ssize(pages))) {
    TiffImage image{.name = described.name, .description = described.description};
    if (described.isPartial) {
      const auto& [time, channel, slice] = image.description.firstPlane;
      image.discrepancy = std::format(
          "it is one of a set of files, and its planes start at channel {}, frame {} and slice {} of the set",
          channel, time, slice);
    }
    std::optional<PageLayout> layout;
    for (const Index number : described.pages) {
      image.directories.push_back(number == OmeImage::absent ? TiffImage::absent : pages[number].directory);
      if (number == OmeImage::absent) continue;
      if (!layout) layout = pages[number].layout;
      if (pages[number].layout != layout)
        throw Error(std::format("page {} is unlike the others of its image", number + 1));
    }
    if (!layout) continue;
    image.layout = *layout;
    images.push_back(std::move(image));
  }
  return images;
}

/// A run of like pages ends where a stack's description starts or ends. Pages that no stack describes join
/// all others of their layout.
std::vector<TiffImage> groupPages(const std::vector<TiffPage>& pages) {
  std::vector<TiffImage> groups;
  std::size_t current = 0;
  for (const TiffPage& page : pages) {
    if (!page.layout) continue;
    const TiffDescription description = TiffDescription::parse(page.description, page.layout->samples);
    const auto isLooseAndAlike = [&](const TiffImage& group) {
      return group.layout == page.layout && group.description.pages() == 1;
    };
    if (description.pages() > 1) {
      current = groups.size();
    } else if (groups.empty() || groups[current].layout != page.layout || !description.stack.empty() ||
               page.description.starts_with('{')) {
      current = std::ranges::find_if(groups, isLooseAndAlike) - groups.begin();
    }
    if (current == groups.size()) groups.push_back({.layout = *page.layout, .description = description});
    groups[current].directories.push_back(page.directory);
  }
  return groups;
}

/// An acquisition that was stopped early still has whole channels and slices, if only its slowest axis is
/// short.
void fitStackToPages(TiffImage& image) {
  std::vector<Dimension>& stack = image.description.stack;
  const Index described = image.description.pages();
  const Index pages = std::ssize(image.directories);
  if (described > 1) {
    image.discrepancy = std::format("its description tells of {}, but it has {}",
                                    formatCount(described, "page"), formatCount(pages));
    Index& slowest = std::ranges::find_if(
                         stack.rbegin(), stack.rend(), [](Index size) { return size > 1; }, &Dimension::size)
                         ->size;
    if (const Index others = described / slowest; pages % others == 0) {
      slowest = pages / others;
      return;
    }
    image.discrepancy += ", which were read as slices";
  }
  stack = {{Axis::z, pages}};
}

}  // namespace

std::vector<TiffImage> listImages(const Executor& executor, const TiffFile& file,
                                  const std::filesystem::path& path) {
  const std::vector<TiffPage> pages = listPages(executor, file);
  const bool isOme = isOmeXml(pages.front().description);
  std::vector<TiffImage> images = isOme ? imagesOfOme(pages, path) : std::vector<TiffImage>();
  const auto pagesOf = [](const TiffImage& image) { return image.directories.size(); };
  // A file that was joined from others may have the description of just the first.
  if (images.size() > 1 || (images.size() == 1 && (pagesOf(images.front()) > 1 || pages.size() == 1)))
    return images;
  const std::optional<Geometry> omeGeometry =
      images.empty() ? std::nullopt : std::optional(images.front().description.geometry);

  images.clear();
  for (TiffImage& group : groupPages(pages)) {
    const Index described = group.description.pages();
    if (described == 1 || std::ssize(group.directories) % described != 0) fitStackToPages(group);
    const std::vector<std::uint64_t> directories = std::exchange(group.directories, {});
    for (auto first = directories.begin(); first != directories.end(); first += group.description.pages())
      images.emplace_back(group).directories.assign(first, first + group.description.pages());
  }
  if (omeGeometry) {
    images.front().description.geometry = *omeGeometry;
  } else if (isOme && pages.size() > 1) {
    images.front().discrepancy =
        "its OME description does not say what its pages are, so they were read as slices";
  }
  return images;
}

}  // namespace warplens::io
