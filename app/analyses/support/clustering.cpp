#include "app/analyses/support/clustering.hpp"

#include <format>

#include "app/analyses/support/columns.hpp"
#include "base/words.hpp"

namespace warplens::analyses {

Field comparedColumnsField() {
  return columnsField(
      "The columns to compare rows by; by default the numeric ones, without ids and row numbers");
}

Field standardizeField() {
  return {.id = "standardize",
          .label = "Standardise columns",
          .help = "Divide each column by its standard deviation, so that all weigh the same",
          .defaultValue = false};
}

Json suggestComparedColumns(const Executor& executor, const Value& data) {
  return {{"columns", namesOf(measurementColumns(executor, std::get<Table>(data)))}, {"standardize", true}};
}

std::vector<Field> clusteringFields() {
  return {comparedColumnsField(),
          standardizeField(),
          {.id = "init",
           .label = "First centres",
           .help = "How the first centres are chosen",
           .kind = FieldKind::choice,
           .defaultValue = "kmeans++",
           .choices = {{"kmeans++", "k-means++"}, {"maxmin", "Farthest rows"}}},
          {.id = "restarts",
           .label = "Restarts",
           .help = "How many times to run, each with new first centres; the lowest inertia is kept",
           .kind = FieldKind::integer,
           .defaultValue = 1,
           .min = 1,
           .max = 10'000},
          {.id = "max-iterations",
           .label = "Iteration limit",
           .help = "The maximum number of iterations in each restart",
           .kind = FieldKind::integer,
           .defaultValue = 300,
           .min = 1,
           .max = 1'000'000},
          {.id = "tolerance",
           .label = "Tolerance",
           .help = "Stop when the centres' squared movement is under this times the mean variance",
           .kind = FieldKind::number,
           .defaultValue = 1e-4,
           .min = 0},
          model::seedField()};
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

ComparedColumns comparedColumns(const Executor& executor, const Table& table, const Json& parameters,
                                const RunContext& context) {
  const std::vector<Column> chosen = chosenColumns(table, parameters);
  if (!parameters["columns"].is_null()) return {chosen};
  const Table& whole = context.part ? context.part->whole : table;
  ComparedColumns compared;
  std::vector<std::string> labels;
  for (const Column& column : chosen) {
    if (isLabelColumn(executor, whole, *whole.find(column.name))) {
      labels.push_back(inQuotes(column.name));
    } else {
      compared.columns.push_back(column);
    }
  }
  if (compared.columns.empty()) return {chosen};
  if (!labels.empty()) {
    compared.notes.push_back(
        std::format("left out, as ids, row numbers or years: {}. To use such a column, name all the columns",
                    joinWith(", ", labels)));
  }
  return compared;
}

}  // namespace warplens::analyses
