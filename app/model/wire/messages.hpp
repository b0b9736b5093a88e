// All that passes between the window and the engine.
#pragma once

#include <variant>

#include "app/model/backend_fields.hpp"
#include "app/model/queries/batch_queries.hpp"
#include "app/model/queries/compare_queries.hpp"
#include "app/model/queries/data_queries.hpp"
#include "app/model/queries/file_queries.hpp"
#include "app/model/queries/plot_queries.hpp"
#include "app/model/queries/volume_queries.hpp"

namespace warplens::model {

using Query =
    std::variant<ProfileQuery, DetailsQuery, EvaluateQuery, ExportQuery, PreviewQuery, StatusQuery,
                 CountSelectionQuery, ColumnFactsQuery, StatisticsQuery, SortQuery, RowsQuery, FindRowQuery,
                 ChosenRowsQuery, RowSetsQuery, CompareQuery, HistogramQuery, ChartQuery, ScatterQuery,
                 NearestRowQuery, SliceQuery, SceneQuery, PickVoxelQuery, FindObjectQuery, FractionsQuery,
                 ThresholdsQuery, ContrastQuery, ObjectVoxelsQuery, ColorRangeQuery, ThresholdCurveQuery,
                 ApplyStepsQuery, PoolQuery, PathsQuery, ListFolderQuery, ReplacesInputQuery,
                 LabelsFolderQuery, FindInputsQuery, NameBatchFolderQuery, MakeBatchFolderQuery,
                 TidyBatchFolderQuery, RemovePartsQuery, OpenStagingQuery, CloseStagingQuery, ListStagedQuery,
                 ReadChunkQuery, WriteChunkQuery>;

template <class Asked>
struct AnswerTo {
  Asked::Answer value;
};

template <class... Asked>
std::variant<AnswerTo<Asked>...> answersTo(const std::variant<Asked...>&);

/// Its alternatives are in the order of the queries.
using Answer = decltype(answersTo(Query{}));

enum class QueryId : std::uint64_t {};

struct Ask {
  QueryId id{};
  Query query;
};

/// It brings the engine's document up to a revision, and then acts on it.
struct Edit {
  std::uint64_t revision = 0;
  /// The ids have other meanings from now on, so nothing is kept.
  bool startsAnew = false;
  std::vector<Node> changed;
  std::vector<NodeId> removed;
  /// While this step follows the mouse, a volume's lengthy steps wait.
  std::optional<NodeId> dragged;
  /// These are not run, because they have ended an engine before.
  std::vector<NodeId> blocked;
  bool cancelsAll = false;
  std::vector<NodeId> rerun;
  /// These end at their next preview, with that as their result.
  std::vector<NodeId> stopAndKeep;
  /// These are begun right after the next update that says that the engine is idle.
  std::vector<Ask> asksWhenIdle;
};

struct Cancel {
  QueryId id{};
};

/// The window has taken in an update. The engine sends only a few ahead, so a slow window gets fewer.
struct Acknowledge {};

using Command = std::variant<BackendSettings, Edit, Ask, Cancel, Acknowledge>;

struct NodeUpdate {
  NodeId id{};
  /// Its result is null unless that is new.
  NodeState state;
};

struct TableUpdate {
  NodeId id{};
  TableInfo table;
};

/// It has what has changed since the update before.
struct Update {
  std::uint64_t revision = 0;
  std::vector<NodeUpdate> nodes;
  std::vector<TableUpdate> tables;
  /// No node is running or about to.
  bool isIdle = false;
};

struct Progress {
  std::variant<NodeId, QueryId> of;
  std::string stage;
  double fraction = 0;
  /// A node's work is told of when it starts and when it ends, so that a crash can be traced to it.
  bool hasEnded = false;
};

struct QueryCancelled {};

/// What the query is about has not been computed yet, so it is worth asking again after the next update.
struct NotYetKnown {};

struct Reply {
  QueryId id{};
  std::variant<Answer, Failure, QueryCancelled, NotYetKnown> outcome;
};

using Event = std::variant<Update, Progress, Reply>;

/// warplens-cli has an engine on a server carry out its whole command line.
struct Invocation {
  std::vector<std::string> arguments;
  /// It is the text of the project to run, if that was not read on the server.
  std::optional<std::string> project;
};

/// It is a line for standard error.
struct Told {
  std::string message;
};

struct InvocationEnd {
  std::uint8_t status = 0;
  std::string output;
};

using InvocationEvent = std::variant<Progress, Told, InvocationEnd>;

/// An engine that cannot go on writes the reason to standard error after this, and exits with one of these.
inline constexpr const char* lastWordsPrefix = "warplens-engine: ";
inline constexpr int gpuLostStatus = 3;
inline constexpr int tooLargeForGpuStatus = 4;
inline constexpr int linkLostStatus = 5;

}  // namespace warplens::model
