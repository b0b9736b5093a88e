#include "app/analyses/registry.hpp"

#include "compute/expression/evaluate.hpp"

namespace warplens::analyses {
namespace {

const std::vector<Analysis>& allAnalyses() {
#define WARPLENS_MAKE_ANALYSIS(function) function(),
  static const std::vector<Analysis> all{WARPLENS_FOR_EACH_ANALYSIS(WARPLENS_MAKE_ANALYSIS)};
#undef WARPLENS_MAKE_ANALYSIS
  return all;
}

}  // namespace

const Analysis& analysisNamed(std::string_view id) {
  const auto found =
      std::ranges::find(allAnalyses(), id, [](const Analysis& one) { return one.descriptor.id; });
  if (found == allAnalyses().end()) throw Error(std::format("there is no analysis \"{}\"", id));
  return *found;
}

model::Catalogue makeCatalogue() {
  model::Catalogue catalogue{.functions = tableFunctions()};
  for (const Analysis& analysis : allAnalyses()) catalogue.analyses.push_back(analysis.descriptor);
  return catalogue;
}

const model::Descriptor& describingAnalysis() {
  return analysisNamed(infoAnalysis().descriptor.id).descriptor;
}

}  // namespace warplens::analyses
