#include "app/project/analyses/clustering.hpp"

#include "app/project/columns.hpp"

namespace warplens::project {

Field standardizeField() {
  return {.id = "standardize",
          .label = "Standardise columns",
          .help = "Divide each column by its standard deviation, so that all weigh the same",
          .fallback = false};
}

std::vector<Field> clusteringFields() {
  return {columnsField("The columns to compare rows by; all numeric ones by default"),
          standardizeField(),
          {.id = "init",
           .label = "Start",
           .help = "How the first centres are chosen",
           .kind = FieldKind::choice,
           .fallback = "kmeans++",
           .choices = {{"kmeans++", "k-means++"}, {"maxmin", "Farthest rows"}}},
          {.id = "restarts",
           .label = "Tries",
           .help = "How many starts to try; the lowest inertia wins",
           .kind = FieldKind::integer,
           .fallback = 1,
           .min = 1,
           .max = 10'000},
          {.id = "max-iterations",
           .label = "Step limit",
           .help = "The most iterations for one start",
           .kind = FieldKind::integer,
           .fallback = 300,
           .min = 1,
           .max = 1'000'000},
          {.id = "tolerance",
           .label = "Tolerance",
           .help = "Stop when the centres' squared movement is under this times the mean variance",
           .kind = FieldKind::number,
           .fallback = 1e-4,
           .min = 0},
          seedField()};
}

KMeansParameters clusteringParameters(const Json& parameters, int k) {
  return {.k = k,
          .start = parameters["init"] == "maxmin" ? KMeansStart::maxMin : KMeansStart::plusPlus,
          .restarts = parameters["restarts"],
          .standardize = parameters["standardize"],
          .maxIterations = parameters["max-iterations"],
          .tolerance = parameters["tolerance"],
          .seed = parameters["seed"]};
}

}  // namespace warplens::project
