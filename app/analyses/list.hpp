// Each line names a function that gives an Analysis. The menus and the help have them in this order.
#pragma once

// clang-format off
#define WARPLENS_FOR_EACH_ANALYSIS(ANALYSIS) \
  ANALYSIS(infoAnalysis) \
  ANALYSIS(summaryAnalysis) \
  ANALYSIS(sortAnalysis) \
  ANALYSIS(histogramAnalysis) \
  ANALYSIS(kmeansAnalysis) \
  ANALYSIS(sweepAnalysis) \
  ANALYSIS(pcaAnalysis) \
  ANALYSIS(deriveAnalysis) \
  ANALYSIS(dedupAnalysis) \
  ANALYSIS(matchAnalysis) \
  ANALYSIS(shrinkAnalysis) \
  ANALYSIS(prepareAnalysis) \
  ANALYSIS(thresholdsAnalysis) \
  ANALYSIS(hysteresisAnalysis) \
  ANALYSIS(componentsAnalysis)
// clang-format on
