#include "app/engine/sources/sources.hpp"
#include "compute/generate/generate.hpp"
#include "compute/generate/samples.hpp"

namespace warplens::engine {

Dataset generate(const Executor& executor, const model::Json& options) {
  const model::Json& kind = options["kind"];
  const Index rows = options["rows"];
  const auto shape = options["shape"].get<Shape>();
  const std::uint64_t seed = options["seed"];
  if (kind == "normal") return generateNormal(executor, rows, seed);
  if (kind == "uniform") return generateUniform(executor, rows, options["dimensions"], seed);
  if (kind == "blobs") {
    return generateBlobs(executor, rows, options["dimensions"], options["blobs"], options["extent"], seed);
  }
  if (kind == "pairs") return generatePairs(executor, rows, options["ids"], seed);
  if (kind == "bits") return generateBits(executor, rows, options["bits"], seed);
  if (kind == "trips") return generateTrips(executor, rows, seed);
  if (kind == "customers") return generateCustomers(executor, rows, seed);
  if (kind == "grains") return generateGrains(executor, shape, seed);
  if (kind == "core") return generateCore(executor, shape, seed);
  if (kind == "noise") return generateNoise(executor, shape, seed);
  if (kind == "porous") return generatePorous(executor, shape, seed);
  return generateVessels(executor, shape, seed);
}

}  // namespace warplens::engine
