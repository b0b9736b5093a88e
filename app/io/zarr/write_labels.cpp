#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <format>

#include "app/io/basics/errors.hpp"
#include "app/io/basics/names.hpp"
#include "app/io/basics/replace_file.hpp"
#include "app/io/funnel.hpp"
#include "app/io/volumes/rescaled.hpp"
#include "app/io/zarr/write_array.hpp"
#include "app/io/zarr/zarr.hpp"
#include "base/format.hpp"
#include "compute/backend/transfer.hpp"

namespace warplens::io {
namespace zarr {
namespace {

/// Keeps two writers, also of different programs, from dropping each other's name from the list of labels.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder)
      : descriptor_(::open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    flock(descriptor_, LOCK_EX);
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { close(descriptor_); }

 private:
  int descriptor_;
};

ZarrNode openScan(const std::filesystem::path& folder) {
  if (!isZarrFolder(folder)) throw Error("there is no OME-Zarr image to add labels to");
  ZarrNode scan = ZarrNode::open(folder);
  if (scan.holdsSeries())
    throw Error(std::format("labels belong to one of its series, as in {}", (folder / "0/labels").string()));
  if (!scan.isImage()) throw Error("labels can be added only to an OME-Zarr image, and this Zarr is none");
  return scan;
}

/// A part of the finest level may have the shape of a coarser one, but not its voxel size too.
void requireFit(const Multiscale& image, const std::vector<ArrayLayout>& levels, const Volume& labels) {
  for (std::size_t level = 0; level < levels.size(); ++level) {
    const double ratio = labels.geometry.spacing[0] / image.geometryOf(level).spacing[0];
    if (image.spatialShape(levels[level].shape) == labels.shape && (level == 0 || std::abs(ratio - 1) < 1e-3))
      return;
  }
  throw Error(
      std::format("the labels are {} and the image is {}; they must cover the whole of one of its levels",
                  formatShape(labels.shape), formatShape(image.spatialShape(levels.front().shape))));
}

/// Gives the time at which the scan was read, if it came from an OME-Zarr.
std::optional<Index> frameOf(const Geometry& geometry) {
  const Json source = Json::parse(geometry.sourceHeader ? *geometry.sourceHeader : "", nullptr, false);
  return source.contains("frame") ? std::optional(source["frame"].get<Index>()) : std::nullopt;
}

/// Along an axis of size 1, labels hold for the whole image.
NewArray planLevel(const ZarrNode& scan, const Multiscale& image, const Sizes& shape,
                   std::optional<Index> frame) {
  NewArray array{scan.version, shape, image.axes};
  for (const Json& axis : scan.ome()["multiscales"][0].value("axes", Json()))
    array.names.push_back(axis.is_object() ? axis.at("name") : axis);
  for (std::size_t i = 0; i < shape.size(); ++i) {
    if (image.axes[i] == Axis::frame && frame && *frame < shape[i]) {
      array.frame = *frame;
    } else if (image.axes[i] > Axis::z) {
      array.shape[i] = 1;
    }
  }
  return array;
}

/// Sets one of OME's attributes, in the manner of the scan's version.
void setOme(const ZarrNode& scan, Json& attributes, const char* key, const Json& value) {
  if (scan.version == 3) attributes["ome"]["version"] = scan.ome().value("version", "0.5");
  (scan.version == 3 ? attributes["ome"] : attributes)[key] = value;
}

Json describeLabels(const ZarrNode& scan, const std::string& name) {
  Json multiscale = scan.ome()["multiscales"][0];
  multiscale["name"] = name;
  multiscale["type"] = "nearest";
  multiscale.erase("metadata");
  for (int level = 0; Json& dataset : multiscale["datasets"]) dataset["path"] = std::to_string(level++);
  Json label{{"source", {{"image", "../../"}}}};
  if (scan.version == 2) label["version"] = multiscale.value("version", "0.4");
  Json attributes;
  setOme(scan, attributes, "multiscales", Json::array({multiscale}));
  setOme(scan, attributes, "image-label", label);
  return attributes;
}

/// Gives the attributes of the group of labels, with that name in its list.
Json withLabelListed(const ZarrNode& scan, const std::string& name) {
  const std::filesystem::path folder = scan.folder / "labels";
  const ZarrNode group = isZarrFolder(folder) ? ZarrNode::open(folder) : ZarrNode();
  if (group.isArray() || group.isImage())
    throw Error("its folder \"labels\" is an image, and no group of them");
  auto names = group.ome().value("labels", std::vector<std::string>());
  if (std::ranges::count(names, name) == 0) names.push_back(name);
  Json attributes = group.attributes;
  setOme(scan, attributes, "labels", names);
  return attributes;
}

/// Python's zarr trusts a group's copy of all the metadata within it, and would not find the new labels.
void refreshCopyOfMetadata(const ZarrNode& scan, const std::string& name, std::size_t levels) {
  const std::filesystem::path file = scan.folder / (scan.version == 2 ? ".zmetadata" : "zarr.json");
  const Json::json_pointer place(scan.version == 2 ? "/metadata" : "/consolidated_metadata/metadata");
  Json root = exists(file) ? readZarrJson(file) : Json();
  if (!root.contains(place)) return;
  auto& copies = root[place].get_ref<Json::object_t&>();
  std::erase_if(copies, [&](const auto& copy) { return copy.first.starts_with("labels/" + name + '/'); });
  Paths nodes{"labels", "labels/" + name};
  for (std::size_t level = 0; level < levels; ++level) nodes.push_back(nodes[1] / std::to_string(level));
  for (const std::filesystem::path& node : nodes) {
    for (const std::string_view part : {"zarr.json", ".zgroup", ".zattrs", ".zarray"}) {
      if (exists(scan.folder / node / part))
        copies[scan.version == 2 ? node / part : node] = readZarrJson(scan.folder / node / part);
    }
  }
  writeJson(file, root);
}

/// What is checked before anything is written.
struct LabelPlan {
  ZarrNode scan;
  std::vector<NewArray> levels;
};

LabelPlan planLabels(const std::filesystem::path& path, const Volume& labels) {
  const std::string name = path.filename();
  if (name.starts_with('.') || name == "zarr.json") throw Error("Zarr keeps such names for itself");
  if (is_symlink(path)) throw Error("it is a link, so what it leads to is not replaced");
  if (isFloat(labels.values.type())) throw Error("labels are whole numbers, and this volume holds floats");
  LabelPlan plan{openScan(path.parent_path().parent_path())};
  const Multiscale image = Multiscale::of(plan.scan);
  std::vector<ArrayLayout> levels;
  for (std::size_t level = 0; level < image.levels.size(); ++level) {
    const std::filesystem::path within = image.levels[level].folder.lexically_relative(path.parent_path());
    if (!within.native().starts_with("..")) throw Error("the image keeps its own voxels in \"labels\"");
    levels.push_back(image.openLevel(level));
    plan.levels.push_back(planLevel(plan.scan, image, levels.back().shape, frameOf(labels.geometry)));
  }
  requireFit(image, levels, labels);
  std::ignore = withLabelListed(plan.scan, name);
  return plan;
}

}  // namespace
}  // namespace zarr

void writeZarrLabels(const Executor& executor, const std::filesystem::path& path, const Volume& labels) {
  const auto step = [&](const auto& work) {
    return naming("cannot write " + path.string(), [&] { return zarr::heedingMetadata(work); });
  };
  const std::string name = path.filename();
  const Volume volume = labels.withValues(toHost(executor, withRescaleApplied(executor, labels.values)));
  const Shards& shards = executor.shards();
  zarr::LabelPlan plan;
  shards.together([&] { plan = step([&] { return zarr::planLabels(path, volume); }); });
  const ZarrNode& scan = plan.scan;

  const auto stepOnFirst = [&](const auto& work) { shards.onFirst([&] { step(work); }); };
  stepOnFirst([&] { create_directory(path.parent_path()); });
  replaceOnFirst(shards, replaceZarrFolder, path, [&](const std::filesystem::path& part) {
    if (shards.isFirst()) zarr::writeGroup(part, scan.version, zarr::describeLabels(scan, name));
    for (int level = 0; const zarr::NewArray& array : plan.levels)
      zarr::writeArray(executor, part / std::to_string(level++), array, volume);
  });
  stepOnFirst([&] {
    const zarr::FolderLock lock(path.parent_path());
    zarr::writeGroup(path.parent_path(), scan.version, zarr::withLabelListed(scan, name));
    zarr::refreshCopyOfMetadata(scan, name, plan.levels.size());
  });
}

}  // namespace warplens::io
