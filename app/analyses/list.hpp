// Each line names a function that gives an Analysis. The menus and the help have them in this order.
#pragma once

// clang-format off
#define WARPLENS_FOR_EACH_ANALYSIS(ANALYSIS) \
  ANALYSIS(infoAnalysis) \
  ANALYSIS(summaryAnalysis) \
  ANALYSIS(histogramAnalysis) \
  ANALYSIS(barsAnalysis) \
  ANALYSIS(lineAnalysis) \
  ANALYSIS(boxesAnalysis) \
  ANALYSIS(heatMapAnalysis) \
  ANALYSIS(correlateAnalysis) \
  ANALYSIS(compareAnalysis) \
  ANALYSIS(keepAnalysis) \
  ANALYSIS(excludeAnalysis) \
  ANALYSIS(fillAnalysis) \
  ANALYSIS(tidyAnalysis) \
  ANALYSIS(convertAnalysis) \
  ANALYSIS(sortAnalysis) \
  ANALYSIS(groupAnalysis) \
  ANALYSIS(joinAnalysis) \
  ANALYSIS(appendAnalysis) \
  ANALYSIS(kmeansAnalysis) \
  ANALYSIS(sweepAnalysis) \
  ANALYSIS(hdbscanAnalysis) \
  ANALYSIS(pcaAnalysis) \
  ANALYSIS(umapAnalysis) \
  ANALYSIS(calculateAnalysis) \
  ANALYSIS(datePartAnalysis) \
  ANALYSIS(binAnalysis) \
  ANALYSIS(deriveAnalysis) \
  ANALYSIS(renameAnalysis) \
  ANALYSIS(hideAnalysis) \
  ANALYSIS(dedupAnalysis) \
  ANALYSIS(matchAnalysis) \
  ANALYSIS(shrinkAnalysis) \
  ANALYSIS(prepareAnalysis) \
  ANALYSIS(channelAnalysis) \
  ANALYSIS(regionAnalysis) \
  ANALYSIS(thresholdsAnalysis) \
  ANALYSIS(hysteresisAnalysis) \
  ANALYSIS(phaseAnalysis) \
  ANALYSIS(importAnalysis) \
  ANALYSIS(splitAnalysis) \
  ANALYSIS(morphAnalysis) \
  ANALYSIS(combineAnalysis) \
  ANALYSIS(pickAnalysis) \
  ANALYSIS(paintAnalysis) \
  ANALYSIS(componentsAnalysis) \
  ANALYSIS(measureAnalysis) \
  ANALYSIS(porosityAnalysis) \
  ANALYSIS(thicknessAnalysis) \
  ANALYSIS(distanceAnalysis) \
  ANALYSIS(rulerAnalysis) \
  ANALYSIS(meshAnalysis)
// clang-format on
