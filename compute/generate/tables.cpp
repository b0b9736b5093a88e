#include <format>

#include "compute/backend/loops.hpp"
#include "compute/generate/generate.hpp"
#include "compute/generate/rules.hpp"

namespace warplens {
namespace {

using generating::Draws;

// The columns take sequences from 0 up; these stay clear of them.
constexpr std::uint64_t blobChoices = std::uint64_t{1} << 32;
constexpr std::uint64_t blobCenters = blobChoices + 1;

std::vector<std::string> numbered(std::string_view prefix, int count) {
  std::vector<std::string> names(count);
  for (int i = 0; i < count; ++i) names[i] = std::format("{}{}", prefix, i + 1);
  return names;
}

std::vector<std::string> coordinateNames(int dimensions) {
  if (dimensions > 3) return numbered("x", dimensions);
  std::vector<std::string> names{"x", "y", "z"};
  names.resize(dimensions);
  return names;
}

/// Calls `fill(random, values)` for each column, with a sequence of its own.
template <class T, class Fill>
Table makeTable(const Executor& executor, Index rows, const std::vector<std::string>& names,
                std::uint64_t seed, const Fill& fill) {
  const Range own = executor.shards().evenly(rows).own();
  Table table;
  for (const std::string& name : names) {
    executor.report("Generating", std::ssize(table.columns), std::ssize(names));
    const auto values = executor.allocate<T>(own.size());
    fill(Draws{{seed, table.columns.size()}, own.begin}, values);
    table.columns.push_back({.name = name, .values = Array(values)});
  }
  return table;
}

template <class T>
Table makeIntegers(const Executor& executor, Index rows, const std::vector<std::string>& names, Index count,
                   std::uint64_t seed) {
  return makeTable<T>(executor, rows, names, seed, [&](Draws random, const Buffer<T>& values) {
    forEach(executor, values.size(), generating::Below<T>{random, count, values.data()});
  });
}

void fillMixture(const Executor& executor, Draws random, const std::vector<float>& means, float deviation,
                 const Buffer<float>& values) {
  const Buffer<float> deviceMeans = executor.upload(means);
  const Draws choice{{random.whole.seed, blobChoices}, random.first};
  forEach(
      executor, values.size(),
      generating::Mixture{choice, random, deviceMeans.data(), deviceMeans.size(), deviation, values.data()});
}

}  // namespace

Table generateNormal(const Executor& executor, Index rows, std::uint64_t seed) {
  return makeTable<float>(executor, rows, {"value"}, seed, [&](Draws random, const Buffer<float>& values) {
    fillMixture(executor, random, {100}, 30, values);
  });
}

Table generateUniform(const Executor& executor, Index rows, int dimensions, std::uint64_t seed) {
  return makeTable<float>(executor, rows, coordinateNames(dimensions), seed,
                          [&](Draws random, const Buffer<float>& values) {
                            forEach(executor, values.size(), generating::Uniform{random, values.data()});
                          });
}

Table generateBlobs(const Executor& executor, Index rows, int dimensions, int blobs, double extent,
                    std::uint64_t seed) {
  return makeTable<float>(executor, rows, coordinateNames(dimensions), seed,
                          [&](Draws random, const Buffer<float>& values) {
                            const Random centers{seed, blobCenters + random.whole.sequence};
                            std::vector<float> means(blobs);
                            for (int blob = 0; blob < blobs; ++blob)
                              means[blob] = static_cast<float>(extent) * centers[blob].uniform();
                            fillMixture(executor, random, means, 1, values);
                          });
}

Table generatePairs(const Executor& executor, Index rows, std::int32_t ids, std::uint64_t seed) {
  return makeIntegers<std::int32_t>(executor, rows, numbered("id", 2), ids, seed);
}

Table generateBits(const Executor& executor, Index rows, int bits, std::uint64_t seed) {
  return makeIntegers<std::uint8_t>(executor, rows, numbered("b", bits), 2, seed);
}

}  // namespace warplens
