#include "compute/kmeans/pca.hpp"

#include "app/analyses/registry.hpp"
#include "app/analyses/support/clustering.hpp"
#include "app/analyses/support/columns.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

constexpr int mostComponents = 10;

constexpr const char* componentPrefix = "PC";

Result runPca(const Executor& executor, const Value& data, const Json& parameters,
              const RunContext& context) {
  const auto& table = std::get<Table>(data);
  const auto [columns, notes] = comparedColumns(executor, table, parameters, context);
  const std::vector<PrincipalComponent> components =
      principalComponents(executor, columns, parameters["standardize"], parameters["components"]);

  Result result{.report = {{"columns", namesOf(columns)}}, .notes = notes};
  std::vector<Column> scores;
  TextGrid loadings{{"column"}};
  for (const Column& column : columns) loadings.push_back({column.name});
  for (const PrincipalComponent& component : components) {
    const std::string name = std::format("{}{}", componentPrefix, scores.size() + 1);
    scores.push_back({name, component.scores});
    result.report["shares"].push_back(component.share);
    result.report["loadings"].push_back(component.loadings);
    result.headlines.push_back({name, std::format("{:.1f} % of the variance", 100 * component.share)});
    loadings.front().push_back(name);
    for (std::size_t i = 0; i < columns.size(); ++i)
      loadings[i + 1].push_back(formatDecimals(component.loadings[i], 3));
  }
  const Index missing = summarize(executor, scores.front().values).missing;
  result.report["missing"] = missing;
  result.headlines.push_back({"Rows left out", formatShare(missing, totalRows(executor, table))});
  result.details = [loadings] { return loadings; };
  result.line = "of " + joinWith(", ", namesOf(columns));
  result.output = AddedColumns{std::move(scores)};
  return result;
}

}  // namespace

Analysis pcaAnalysis() {
  return {{.id = "pca",
           .title = "PCA",
           .help = "Add the principal components: the directions in which the rows differ most",
           .icon = "pca",
           .shortcut = "Ctrl+3",
           .purpose = Purpose::cluster,
           .keywords = "principal components projection dimension reduction",
           .inputs = {{.accepts = {PortKind::table}}},
           .outputs = {{.kind = PortKind::columns}},
           .columnNaming = {.name = componentPrefix, .countField = "components"},
           .fields = {columnsField(
                          "The columns to project; by default the numeric ones, without ids and row numbers"),
                      standardizeField(),
                      {.id = "components",
                       .label = "Components",
                       .help = "How many columns to add",
                       .kind = FieldKind::integer,
                       .defaultValue = 2,
                       .min = 1,
                       .max = mostComponents}},
           .views = {{ViewKind::axes},
                     {ViewKind::list, "Loadings", "The weight of each column in each component"}}},
          runPca,
          suggestComparedColumns};
}

}  // namespace warplens::analyses
