#pragma once

#include "app/model/wire/messages.hpp"

namespace warplens::test {

template <class Query>
model::Event replyWith(typename Query::Answer answer) {
  return model::Reply{{}, model::Answer(model::AnswerTo<Query>{std::move(answer)})};
}

/// These are sound, and have most of the types that an engine sends.
inline std::vector<model::Event> sampleEvents() {
  const model::ColumnInfo column{.name = "x", .categories = {.count = 1, .names = {{0, "a"}}}};
  const model::HistogramData histogram{.column = column, .histogram = {{0, 1, 2}, {3, 4}}, .split = {{1, 2}}};
  const auto result = std::make_shared<const model::ResultInfo>(
      model::ResultInfo{.headlines = {{"Rows", "7"}},
                        .chosen = {{"range", {0.5, nullptr}}},
                        .view = histogram,
                        .volume = model::VolumeInfo{.shape = {2, 2, 1}, .box = {{}, {2, 1, 1}}}});
  const model::Density density{.viewport = {.width = 2, .height = 2}, .levels = {0, 1, 2, 3}};
  return {model::Update{3, {{{}, {.result = result}}}, {{{}, {7, {column}}}}},
          model::Progress{model::QueryId{4}, "Reading", 0.5},
          replyWith<model::ScatterQuery>({.x = column, .y = column, .markers = {{}}, .density = density}),
          replyWith<model::SliceQuery>({.stride = 2, .values = {1, 2}, .painted = {{0, 1}}}),
          replyWith<model::SceneQuery>({.cells = {{{}, {2, 1, 1}}, {1, 1, 1}, {2, 1, 1}}, .values = {0, 1}}),
          replyWith<model::RowsQuery>({.columns = {column}, .cells = {{{"1", 1}}}, .total = 1}),
          replyWith<model::PreviewQuery>({.slice = model::GreyImage{2, 1, {0, 9}}}),
          replyWith<model::ListStagedQuery>({{"scan.zarr/0/1", 5}})};
}

}  // namespace warplens::test
