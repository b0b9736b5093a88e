// The engine answers these for a window on another machine. For its own files, the window calls them itself.
#pragma once

#include <functional>

#include "app/model/queries/file_queries.hpp"

namespace warplens::remote {

model::PathFacts factsOf(const std::filesystem::path& path);

/// These throw Error with the path and the cause.
model::PathsQuery::Answer answerAboutFiles(const model::PathsQuery& query);
model::ListFolderQuery::Answer answerAboutFiles(const model::ListFolderQuery& query);
model::ReplacesInputQuery::Answer answerAboutFiles(const model::ReplacesInputQuery& query);
model::LabelsFolderQuery::Answer answerAboutFiles(const model::LabelsFolderQuery& query);
model::NameBatchFolderQuery::Answer answerAboutFiles(const model::NameBatchFolderQuery& query);
model::MakeBatchFolderQuery::Answer answerAboutFiles(const model::MakeBatchFolderQuery& query);
model::TidyBatchFolderQuery::Answer answerAboutFiles(const model::TidyBatchFolderQuery& query);
model::RemovePartsQuery::Answer answerAboutFiles(const model::RemovePartsQuery& query);

model::OpenStagingQuery::Answer answerAboutFiles(const model::OpenStagingQuery& query);
model::CloseStagingQuery::Answer answerAboutFiles(const model::CloseStagingQuery& query);
model::ListStagedQuery::Answer answerAboutFiles(const model::ListStagedQuery& query);
model::ReadChunkQuery::Answer answerAboutFiles(const model::ReadChunkQuery& query);
model::WriteChunkQuery::Answer answerAboutFiles(const model::WriteChunkQuery& query);

/// `checkStop` is called often, and may throw.
model::FindInputsQuery::Answer findInputs(const model::FindInputsQuery& query,
                                          const std::function<void()>& checkStop);

}  // namespace warplens::remote
