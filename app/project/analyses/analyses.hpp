// Each of these is in a file of its own, and is listed in catalogue.cpp.
#pragma once

#include "app/project/catalogue.hpp"

namespace warplens::project {

Analysis infoAnalysis();
Analysis histogramAnalysis();
Analysis kmeansAnalysis();
Analysis dedupAnalysis();
Analysis hysteresisAnalysis();

}  // namespace warplens::project
