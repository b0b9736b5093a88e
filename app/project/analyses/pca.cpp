#include "compute/kmeans/pca.hpp"

#include "app/project/analyses/analyses.hpp"
#include "app/project/analyses/clustering.hpp"
#include "app/project/columns.hpp"
#include "base/format.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::project {
namespace {

constexpr int mostComponents = 10;

std::vector<std::string> componentNames(const Json& parameters) {
  std::vector<std::string> names;
  while (std::ssize(names) < std::min(parameters["components"].get<int>(), mostComponents))
    names.push_back(std::format("PC{}", names.size() + 1));
  return names;
}

Result runPca(const Executor& executor, const Dataset& data, const Json& parameters,
              const RunContext& context) {
  const auto& table = std::get<Table>(data);
  const auto [columns, notes] = comparedColumns(executor, table, parameters, context);
  const std::vector<PrincipalComponent> components =
      principalComponents(executor, columns, parameters["standardize"], parameters["components"]);

  const std::vector<std::string> names = componentNames(parameters);
  Result result{.report = {{"columns", namesOf(columns)}}, .notes = notes};
  std::vector<Column> scores;
  TextGrid loadings{{"column"}};
  for (const Column& column : columns) loadings.push_back({column.name});
  for (const PrincipalComponent& component : components) {
    const std::string& name = names[scores.size()];
    scores.push_back({name, component.scores});
    result.report["shares"].push_back(component.share);
    result.report["loadings"].push_back(component.loadings);
    result.figures.push_back({name, std::format("{:.1f} % of the variance", 100 * component.share)});
    loadings.front().push_back(name);
    for (std::size_t i = 0; i < columns.size(); ++i)
      loadings[i + 1].push_back(std::format("{:.3f}", component.loadings[i]));
  }
  const Index missing = summarize(executor, scores.front().values).missing;
  result.report["missing"] = missing;
  result.figures.push_back({"Rows left out", formatShare(missing, table.rows())});
  result.details = [loadings] { return loadings; };
  result.addColumns(table, std::move(scores));
  return result;
}

Json suggestPca(const Executor& executor, const Dataset& data) {
  return {{"columns", namesOf(measurementColumns(executor, std::get<Table>(data)))}, {"standardize", true}};
}

}  // namespace

Analysis pcaAnalysis() {
  return {.id = "pca",
          .title = "PCA",
          .help = "Add the principal components: the directions in which the rows differ most",
          .accepts = {DataKind::table},
          .makes = Analysis::Makes::newColumns,
          .fields = {columnsField(
                         "The columns to project; by default the numeric ones, without ids and row numbers"),
                     standardizeField(),
                     {.id = "components",
                      .label = "Components",
                      .help = "How many columns to add",
                      .kind = FieldKind::integer,
                      .fallback = 2,
                      .min = 1,
                      .max = mostComponents}},
          .run = runPca,
          .suggest = suggestPca,
          .addedNames = componentNames};
}

}  // namespace warplens::project
