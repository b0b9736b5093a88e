// warplens-stock-bench: times what CUB and Thrust offer for three of the workloads, on WarpLens's own inputs.
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <algorithm>
#include <chrono>
#include <iostream>

#include "compute/backend/check.cuh"
#include "compute/generate/generate.hpp"

namespace warplens::stock {
namespace {

using cuda::check;

template <class Reset, class Work>
double medianMilliseconds(const Reset& reset, const Work& work) {
  std::array<double, 8> times{};
  for (double& time : times) {
    reset();
    check(cudaDeviceSynchronize());
    const auto start = std::chrono::steady_clock::now();
    work();
    check(cudaDeviceSynchronize());
    time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::sort(times.begin() + 1, times.end());  // The first run warms up.
  return times[times.size() / 2];
}

template <class T>
const T* valuesOf(const Table& table, int column) {
  return table.columns[column].values.view().typed<T>();
}

/// More than CUB asks for, so that no allocation is timed.
constexpr std::size_t scratchBytes = std::size_t{3} << 30;

double timeHistogram(const Executor& executor) {
  constexpr int rows = 1'000'000'000;
  constexpr int bins = 256;
  const Table table = generateNormal(executor, rows, 1);
  const auto counts = executor.allocate<unsigned>(bins);
  const auto scratch = executor.allocate<std::byte>(scratchBytes);
  return medianMilliseconds(
      [] {},
      [&] {
        std::size_t bytes = scratchBytes;
        check(cub::DeviceHistogram::HistogramEven(scratch.data(), bytes, valuesOf<float>(table, 0),
                                                  counts.data(), bins + 1, 0.0F, 200.0F, rows));
      });
}

constexpr int clusters = 16;

struct MakePoint {
  __device__ float2 operator()(float x, float y) const { return {x, y}; }
};

struct AddPoints {
  __host__ __device__ float2 operator()(float2 one, float2 other) const {
    return {one.x + other.x, one.y + other.y};
  }
};

struct LabelPoint {
  const float2* centers;

  __device__ int operator()(float2 point) const {
    int label = 0;
    float least = floatInfinity;
    for (int center = 0; center < clusters; ++center) {
      const float2 apart{point.x - centers[center].x, point.y - centers[center].y};
      const float distance = fmaf(apart.x, apart.x, apart.y * apart.y);
      label = distance < least ? center : label;
      least = fminf(distance, least);
    }
    return label;
  }
};

double timeKMeansStep(const Executor& executor) {
  constexpr int rows = 100'000'000;
  const Table table = generateBlobs(executor, rows, 2, clusters, 10, 1);
  const auto pointBuffer = executor.allocate<float2>(rows + Index{2} * clusters);
  const auto labelBuffer = executor.allocate<int>(rows + Index{clusters});
  float2* const points = pointBuffer.data();
  float2* const centers = points + rows;
  int* const labels = labelBuffer.data();
  executor.finish();
  const auto reset = [&] {
    const auto* const x = valuesOf<float>(table, 0);
    thrust::transform(thrust::device, x, x + rows, valuesOf<float>(table, 1), points, MakePoint{});
    thrust::copy_n(thrust::device, points, clusters, centers);
  };
  return medianMilliseconds(reset, [&] {
    thrust::transform(thrust::device, points, points + rows, labels, LabelPoint{centers});
    thrust::sort_by_key(thrust::device, labels, labels + rows, points);
    thrust::reduce_by_key(thrust::device, labels, labels + rows, points, labels + rows, centers + clusters,
                          ::cuda::std::equal_to<int>{}, AddPoints{});
  });
}

struct MakeKey {
  __device__ std::uint64_t operator()(unsigned one, unsigned other) const {
    return std::uint64_t{std::min(one, other)} << 32 | std::max(one, other);
  }
};

double timeDedup(const Executor& executor) {
  constexpr int rows = 250'000'000;
  const Table table = generatePairs(executor, rows, 20'000, 1);
  const auto keys = executor.allocate<std::uint64_t>(rows);
  const auto sorted = executor.allocate<std::uint64_t>(rows);
  const auto kept = executor.allocate<int>(1);
  const auto scratch = executor.allocate<std::byte>(scratchBytes);
  return medianMilliseconds(
      [] {},
      [&] {
        const auto* const first = valuesOf<std::int32_t>(table, 0);
        thrust::transform(thrust::device, first, first + rows, valuesOf<std::int32_t>(table, 1), keys.data(),
                          MakeKey{});
        std::size_t bytes = scratchBytes;
        check(cub::DeviceRadixSort::SortKeys(scratch.data(), bytes, keys.data(), sorted.data(), rows));
        check(
            cub::DeviceSelect::Unique(scratch.data(), bytes, sorted.data(), keys.data(), kept.data(), rows));
      });
}

}  // namespace
}  // namespace warplens::stock

int main() {
  using namespace warplens::stock;
  try {
    const warplens::Executor executor(warplens::Device::cuda);
    std::cout << R"({"histogram": )" << timeHistogram(executor) << R"(, "kmeans-narrow": )"
              << timeKMeansStep(executor) << R"(, "dedup": )" << timeDedup(executor) << "}\n";
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "warplens-stock-bench: " << error.what() << '\n';
    return 1;
  }
}
