#include "app/io/dicom/dicom.hpp"

#include <atomic>
#include <ranges>

#include "app/io/basics/errors.hpp"
#include "app/io/dicom/stack.hpp"
#include "compute/backend/cpu.hpp"

namespace warplens::io {
namespace {

/// A file of a folder is named in its errors. GDCM's own speak only of its source code.
template <class Work>
auto aboutFile(const Reading& reading, const std::filesystem::path& file, const Work& work) {
  const auto plainly = [&] {
    try {
      return work();
    } catch (const Error&) {
      throw;
    } catch (const std::exception&) {
      throw Error(damagedDicom);
    }
  };
  return file == reading.path ? plainly() : naming(file.lexically_relative(reading.path), plainly);
}

std::vector<DicomSlice> readHeaders(Reading& reading, const Paths& files) {
  std::vector<std::vector<DicomSlice>> ofFiles(files.size());
  std::atomic<Index> done = 0;
  cpu::forChunks(reading.executor, std::ssize(files), 1, [&](Index i, Index /*end*/) {
    reading.executor.report("Sorting slices", done++, std::ssize(files));
    ofFiles[i] = aboutFile(reading, files[i], [&] { return readDicomHeader(files[i]); });
  });
  std::vector<DicomSlice> slices;
  std::ranges::move(std::views::join(ofFiles), std::back_inserter(slices));
  if (slices.empty()) throw Error("there is no picture in it");
  return slices;
}

/// Keeps the file that it decoded last, for its other slices.
class SliceDecoder {
 public:
  const char* pixelsOf(const Reading& reading, const DicomSlice& slice) {
    if (slice.file != file_) pixels_ = aboutFile(reading, slice.file, [&] { return decodeDicom(slice); });
    file_ = slice.file;
    const Index bytes = slice.layout.stackedAs(1).bytes();
    if (std::ssize(pixels_) < (slice.frame + 1) * bytes) throw Error("it has fewer frames than it says");
    return &pixels_[slice.frame * bytes];
  }

 private:
  std::filesystem::path file_;
  std::vector<char> pixels_;
};

}  // namespace

Dataset readDicom(Reading& reading) {
  return readDicomSeries(reading, {reading.path});
}

Dataset readDicomSeries(Reading& reading, const Paths& files) {
  const DicomStack stack = stackSlices(reading, chooseSeries(reading, readHeaders(reading, files)));
  const std::vector<DicomSlice>& slices = stack.slices;
  const PageLayout& page = slices.front().layout;
  // With a lookup table, or a slope for each slice as in PET, only the true values can be kept.
  const bool scaledAlike = std::ranges::all_of(slices, [&](const DicomSlice& slice) {
    return !slice.lookup && slice.rescale == slices.front().rescale;
  });
  const Scan scan{.dimensions = dimensionsOf({page.width, page.height, std::ssize(slices) / stack.frames},
                                             page.samples, stack.frames),
                  .type = scaledAlike ? page.type : ScalarType::float64,
                  .rescale = scaledAlike ? slices.front().rescale : Rescale(),
                  .geometry = stack.geometry,
                  .lacksSliceSpacing = stack.lacksSliceSpacing,
                  .takenAsSlices = slices.back().position ? "" : slices.front().framesAre};

  const bool oneEach = std::ranges::count(slices, 0, &DicomSlice::frame) == std::ssize(slices);
  SliceDecoder shared;
  const auto read = [&](Index plane, Index /*count*/, std::byte* to) {
    if (slices[plane].isBlank) {
      std::fill_n(to, scan.planeBytes(), std::byte{});
      return;
    }
    SliceDecoder own;
    const char* pixels = (oneEach ? own : shared).pixelsOf(reading, slices[plane]);
    if (scaledAlike) {
      std::copy_n(pixels, scan.planeBytes(), reinterpret_cast<char*>(to));
      return;
    }
    const DicomLookup* lookup = slices[plane].lookup.get();
    const ArrayView stored{pixels, nullptr, page.width * page.height * page.samples, page.type,
                           lookup != nullptr ? Rescale() : slices[plane].rescale};
    for (Index i = 0; i < stored.size; ++i) {
      reinterpret_cast<double*>(to)[i] =
          lookup != nullptr ? lookup->valueOf(stored.value(i)) : stored.value(i);
    }
  };
  return takeVoxels(reading, scan, {read, 1, oneEach});
}

}  // namespace warplens::io
