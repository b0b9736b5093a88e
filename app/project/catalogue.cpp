#include "app/project/catalogue.hpp"

#include <algorithm>
#include <format>

#include "app/project/analyses/analyses.hpp"
#include "base/error.hpp"

namespace warplens::project {

bool Analysis::takes(DataKind kind) const {
  return std::ranges::count(accepts, kind) > 0;
}

std::span<const Analysis> catalogue() {
  static const std::vector all{
      infoAnalysis(),   summaryAnalysis(), sortAnalysis(),       histogramAnalysis(),  kmeansAnalysis(),
      sweepAnalysis(),  pcaAnalysis(),     deriveAnalysis(),     dedupAnalysis(),      matchAnalysis(),
      shrinkAnalysis(), prepareAnalysis(), thresholdsAnalysis(), hysteresisAnalysis(), componentsAnalysis()};
  return all;
}

const Analysis& findAnalysis(std::string_view id) {
  const auto found = std::ranges::find(catalogue(), id, &Analysis::id);
  if (found == catalogue().end()) throw Error(std::format("there is no analysis \"{}\"", id));
  return *found;
}

}  // namespace warplens::project
