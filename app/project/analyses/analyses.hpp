// Each of these is in a file of its own, and is listed in catalogue.cpp.
#pragma once

#include "app/project/catalogue.hpp"

namespace warplens::project {

Analysis infoAnalysis();
Analysis summaryAnalysis();
Analysis sortAnalysis();
Analysis histogramAnalysis();
Analysis kmeansAnalysis();
Analysis sweepAnalysis();
Analysis pcaAnalysis();
Analysis deriveAnalysis();
Analysis dedupAnalysis();
Analysis matchAnalysis();
Analysis shrinkAnalysis();
Analysis prepareAnalysis();
Analysis thresholdsAnalysis();
Analysis hysteresisAnalysis();
Analysis componentsAnalysis();

}  // namespace warplens::project
