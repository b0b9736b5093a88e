#include "app/io/arrays/hdf5.hpp"

#include <format>

#include "app/io/arrays/array.hpp"
#include "app/io/arrays/hdf5_attributes.hpp"
#include "app/io/arrays/lzf.hpp"
#include "app/io/stream.hpp"
#include "app/io/volumes/geometry.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "base/words.hpp"

namespace warplens::io {
namespace {

using hdf5::checked;
using hdf5::enterHdf5;
using hdf5::Handle;

struct DataSet {
  std::string name;
  std::vector<Index> sizes;
  ScalarType type = ScalarType::float64;
  bool holdsTruths = false;
};

/// Nothing unless it is an array of numbers.
std::optional<DataSet> describeDataSet(hid_t file, const std::string& name) {
  const Handle set(H5Dopen2(file, name.c_str(), H5P_DEFAULT));
  const Handle type(H5Dget_type(*set));
  const Handle space(H5Dget_space(*set));
  std::array<hsize_t, H5S_MAX_RANK> sizes{};
  const int rank = checked(H5Sget_simple_extent_dims(*space, sizes.data(), nullptr));
  const H5T_class_t kind = H5Tget_class(*type);
  const std::size_t width = std::min<std::size_t>(std::bit_ceil(H5Tget_size(*type)), 8);
  // h5py saves truth values as an enumeration.
  const bool holdsTruths = kind == H5T_ENUM && width == 1 && H5Tget_member_index(*type, "TRUE") >= 0;
  if (rank == 0 || (kind != H5T_INTEGER && kind != H5T_FLOAT && !holdsTruths)) return std::nullopt;

  const bool isSigned = kind == H5T_INTEGER && H5Tget_sign(*type) != H5T_SGN_NONE;
  const std::string typeName = kind == H5T_FLOAT ? std::format("float{}", width < 8 ? 32 : 64)
                                                 : std::format("{}int{}", isSigned ? "" : "u", 8 * width);
  return DataSet{name,
                 {sizes.begin(), sizes.begin() + rank},
                 scalarTypeNamed(typeName).value_or(ScalarType::float64),
                 holdsTruths};
}

DataSet chooseDataSet(Reading& reading, hid_t file) {
  std::vector<std::string> names;
  const auto collect = [](hid_t /*root*/, const char* name, const H5O_info2_t* info, void* list) {
    if (info->type == H5O_TYPE_DATASET) static_cast<std::vector<std::string>*>(list)->emplace_back(name);
    return 0;
  };
  checked(H5Ovisit3(file, H5_INDEX_NAME, H5_ITER_INC, collect, &names, H5O_INFO_BASIC));
  std::vector<DataSet> sets;
  for (const std::string& name : names) {
    reading.executor.checkStop();
    if (auto set = describeDataSet(file, name)) sets.push_back(std::move(*set));
  }
  if (sets.empty()) throw Error("it has no data set that is an array of numbers");
  std::ranges::stable_sort(sets, std::greater{},
                           [](const DataSet& set) { return checkedProduct(set.sizes); });

  std::vector<Part> parts;
  for (const DataSet& set : sets) {
    const std::string sizes = joinWith(" × ", set.sizes, [](Index size) { return formatCount(size); });
    parts.push_back({set.name, std::format("{} {}", sizes, set.holdsTruths ? "bool" : nameOf(set.type))});
  }
  std::optional<std::string> wanted = reading.options.dataset;
  if (wanted && wanted->starts_with('/')) wanted->erase(0, 1);
  // Lists beside one array are its axes or settings.
  const auto isList = [](const DataSet& set) { return set.sizes.size() == 1; };
  if (!wanted && sets.size() > 1 && !isList(sets[0]) && std::all_of(sets.begin() + 1, sets.end(), isList)) {
    wanted = sets[0].name;
    reading.notes.push_back(
        {std::format("of its {} data sets, \"{}\" was read", sets.size(), *wanted), "dataset"});
  }
  return sets[reading.choose("dataset", wanted, parts, "arrays of numbers")];
}

/// Gives the sizes of its chunks, which are 1 if it has none. Throws Error if they cannot be unpacked.
std::vector<hsize_t> chunkOf(hid_t set, std::size_t rank) {
  const Handle creation(H5Dget_create_plist(set));
  for (int i = 0; i < H5Pget_nfilters(*creation); ++i) {
    std::array<char, 32> name{};
    const H5Z_filter_t filter =
        H5Pget_filter2(*creation, i, nullptr, nullptr, nullptr, name.size() - 1, name.data(), nullptr);
    if (H5Zfilter_avail(filter) > 0) continue;
    throw Error(std::format("it is packed with filter {} ({}), which cannot be read; save it with gzip",
                            filter, name.data()));
  }
  std::vector<hsize_t> chunk(rank, 1);
  if (H5Pget_layout(*creation) == H5D_CHUNKED) H5Pget_chunk(*creation, static_cast<int>(rank), chunk.data());
  return chunk;
}

/// An open data set, of which boxes are read.
struct BoxReader {
  hid_t set;
  DataSet about;

  void read(const std::vector<hsize_t>& start, const std::vector<hsize_t>& count, std::byte* to) const {
    const auto lock = enterHdf5();
    const std::array natives{H5T_NATIVE_INT8,  H5T_NATIVE_INT16,  H5T_NATIVE_INT32,  H5T_NATIVE_INT64,
                             H5T_NATIVE_UINT8, H5T_NATIVE_UINT16, H5T_NATIVE_UINT32, H5T_NATIVE_UINT64,
                             H5T_NATIVE_FLOAT, H5T_NATIVE_DOUBLE};
    const Handle inFile(H5Dget_space(set));
    checked(H5Sselect_hyperslab(*inFile, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr));
    const Handle inMemory(H5Screate_simple(static_cast<int>(about.sizes.size()), count.data(), nullptr));
    checked(
        H5Dread(set, natives.at(static_cast<std::size_t>(about.type)), *inMemory, *inFile, H5P_DEFAULT, to));
  }

  [[nodiscard]] Table asTable(Reading& reading) const {
    const bool isPlanar = about.sizes.size() == 2;
    const auto readLines = [&](hsize_t first, hsize_t count, hsize_t from, hsize_t width, std::byte* to) {
      read({first, from}, {count, width}, to);
    };
    return takeColumns(reading, {.lines = about.sizes[0],
                                 .length = isPlanar ? about.sizes[1] : 1,
                                 .canTranspose = isPlanar,
                                 .type = about.type,
                                 .holdsTruths = about.holdsTruths,
                                 .read = readLines});
  }

  [[nodiscard]] Volume asVolume(Reading& reading, const std::vector<hsize_t>& chunk,
                                const hdf5::Attributes& attributes) const {
    Scan scan = scanOfNamedAxes(about.sizes, attributes.axes)
                    .value_or(Scan{dimensionsOfArray(about.sizes, reading.options)});
    scan.type = about.type;
    scan.geometry = attributes.geometry;
    if (scan.planeRank() == about.sizes.size()) {
      const auto readWhole = [&](Index /*first*/, Index /*planes*/, std::byte* to) {
        read(std::vector<hsize_t>(about.sizes.size()), {about.sizes.begin(), about.sizes.end()}, to);
      };
      return takeVoxels(reading, scan, Planes{readWhole});
    }
    const std::size_t z = about.sizes.size() - scan.planeRank() - 1;
    // A box cannot run from one frame or channel into the next.
    const auto readPlanes = [&](Index first, Index planes, std::byte* to) {
      for (const Index end = first + planes; first < end;) {
        const Index run = std::min(end - first, about.sizes[z] - first % about.sizes[z]);
        std::vector<hsize_t> start(about.sizes.size());
        std::vector<hsize_t> count(about.sizes.begin(), about.sizes.end());
        for (Index axis = static_cast<Index>(z), rest = first; axis >= 0; rest /= about.sizes[axis--]) {
          start[axis] = rest % about.sizes[axis];
          count[axis] = std::cmp_equal(axis, z) ? run : 1;
        }
        read(start, count, to);
        first += run;
        to += run * scan.planeBytes();
      }
    };
    const auto depth = static_cast<Index>(chunk[z]);
    return takeVoxels(
        reading, scan,
        {readPlanes, std::max<Index>(1, bytesPerStep / scan.planeBytes() / depth) * depth, false});
  }
};

}  // namespace

Dataset readHdf5(Reading& reading) {
  auto lock = enterHdf5();
  registerLzf();
  const Handle access(H5Pcreate(H5P_FILE_ACCESS));
  H5Pset_file_locking(*access, false, true);  // Or a file that a notebook has open is refused.
  // A table is read across its chunks, which should not be unpacked twice.
  H5Pset_cache(*access, 0, 10'007, std::size_t{128} << 20, 1);
  const Handle file(H5Fopen(reading.path.c_str(), H5F_ACC_RDONLY, *access));
  const DataSet about = chooseDataSet(reading, *file);
  const Handle set(H5Dopen2(*file, about.name.c_str(), H5P_DEFAULT));
  const std::vector<hsize_t> chunk = chunkOf(*set, about.sizes.size());
  const hdf5::Attributes attributes = hdf5::Attributes::of(*set);
  lock.unlock();

  const BoxReader reader{*set, about};
  if (about.sizes.size() <= 2) {
    Table table = reader.asTable(reading);
    for (Column& column : table.columns) {
      if (column.kind == ColumnKind::number)
        column.values = attributes.trueCells(reading.executor, column.values);
    }
    return table;
  }
  const Volume volume = reader.asVolume(reading, chunk, attributes);
  return volume.withValues(attributes.trueVoxels(reading.executor, volume.values));
}

}  // namespace warplens::io
