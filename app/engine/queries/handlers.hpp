// A handler for each query that reads results as they are. It runs on the lane of its query.
#pragma once

#include "app/engine/queries/snapshot.hpp"
#include "app/model/queries/compare_queries.hpp"
#include "app/model/wire/messages.hpp"
#include "app/remote/files/file_answers.hpp"

namespace warplens::engine {

struct QueryContext {
  const Executor& executor;
  const Snapshot& snapshot;
  const model::BackendSettings& settings;
};

model::ProfileQuery::Answer answer(const QueryContext& context, const model::ProfileQuery& query);
model::DetailsQuery::Answer answer(const QueryContext& context, const model::DetailsQuery& query);
model::PreviewQuery::Answer answer(const QueryContext& context, const model::PreviewQuery& query);
model::StatusQuery::Answer answer(const QueryContext& context, const model::StatusQuery& query);
model::CountSelectionQuery::Answer answer(const QueryContext& context,
                                          const model::CountSelectionQuery& query);
model::ColumnFactsQuery::Answer answer(const QueryContext& context, const model::ColumnFactsQuery& query);
model::StatisticsQuery::Answer answer(const QueryContext& context, const model::StatisticsQuery& query);
model::SortQuery::Answer answer(const QueryContext& context, const model::SortQuery& query);
model::RowsQuery::Answer answer(const QueryContext& context, const model::RowsQuery& query);
model::FindRowQuery::Answer answer(const QueryContext& context, const model::FindRowQuery& query);
model::ChosenRowsQuery::Answer answer(const QueryContext& context, const model::ChosenRowsQuery& query);
model::HistogramQuery::Answer answer(const QueryContext& context, const model::HistogramQuery& query);
model::ChartQuery::Answer answer(const QueryContext& context, const model::ChartQuery& query);
model::RowSetsQuery::Answer answer(const QueryContext& context, const model::RowSetsQuery& query);
model::CompareQuery::Answer answer(const QueryContext& context, const model::CompareQuery& query);
model::ScatterQuery::Answer answer(const QueryContext& context, const model::ScatterQuery& query);
model::NearestRowQuery::Answer answer(const QueryContext& context, const model::NearestRowQuery& query);
model::SliceQuery::Answer answer(const QueryContext& context, const model::SliceQuery& query);
model::SceneQuery::Answer answer(const QueryContext& context, const model::SceneQuery& query);
model::PickVoxelQuery::Answer answer(const QueryContext& context, const model::PickVoxelQuery& query);
model::FindObjectQuery::Answer answer(const QueryContext& context, const model::FindObjectQuery& query);
model::FractionsQuery::Answer answer(const QueryContext& context, const model::FractionsQuery& query);
model::ThresholdsQuery::Answer answer(const QueryContext& context, const model::ThresholdsQuery& query);
model::ContrastQuery::Answer answer(const QueryContext& context, const model::ContrastQuery& query);
model::ObjectVoxelsQuery::Answer answer(const QueryContext& context, const model::ObjectVoxelsQuery& query);
model::ColorRangeQuery::Answer answer(const QueryContext& context, const model::ColorRangeQuery& query);
model::ThresholdCurveQuery::Answer answer(const QueryContext& context,
                                          const model::ThresholdCurveQuery& query);

inline model::FindInputsQuery::Answer answer(const QueryContext& context,
                                             const model::FindInputsQuery& query) {
  return remote::findInputs(query, [&] { context.executor.checkStop(); });
}

template <class Query>
  requires(Query::lane == model::Lane::folders)
Query::Answer answer(const QueryContext& /*context*/, const Query& query) {
  return remote::answerAboutFiles(query);
}

/// Takes rows on the host.
model::RowPage pageOf(const Table& rows);

}  // namespace warplens::engine
