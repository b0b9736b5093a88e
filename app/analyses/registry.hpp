#pragma once

#include "app/analyses/analysis.hpp"
#include "app/analyses/list.hpp"
#include "app/model/catalogue.hpp"

namespace warplens::analyses {

#define WARPLENS_DECLARE_ANALYSIS(function) Analysis function();
WARPLENS_FOR_EACH_ANALYSIS(WARPLENS_DECLARE_ANALYSIS)
#undef WARPLENS_DECLARE_ANALYSIS

/// Throws Error if there is none.
const Analysis& analysisNamed(std::string_view id);

model::Catalogue makeCatalogue();

/// Gives the analysis whose output is the data itself, which is what describes generated data.
const model::Descriptor& describingAnalysis();

}  // namespace warplens::analyses
