// What an analysis is made of. Each has a file in this folder, and a line in list.hpp.
#pragma once

#include <any>

#include "app/analyses/support/value.hpp"
#include "app/model/node_state.hpp"
#include "compute/core/selection.hpp"
#include "compute/groups/groups.hpp"
#include "compute/histogram/histogram.hpp"

namespace warplens::analyses {

using model::Field;
using model::FieldKind;
using model::formatShare;
using model::Headline;
using model::Json;
using model::optionalAt;
using model::PortKind;
using model::Purpose;
using model::Role;
using model::TextGrid;
using model::toString;
using model::ViewKind;

/// A histogram's view counts the selected rows from this.
struct CountedColumn {
  Column column;
  HistogramParameters parameters;
  std::optional<Groups> groups;
  std::optional<Column> weights;
};

struct Result {
  /// It has the public fields that --json prints.
  Json report;
  /// model::ResultInfo says what these seven are.
  std::vector<Headline> headlines;
  std::vector<std::string> notes;
  Json chosen = Json::object();
  Json settled = Json::object();
  std::vector<std::string> unused;
  std::string line;
  std::map<std::string, std::vector<model::Choice>> offered;
  /// A readable summary has this below the headlines. It is made on request, since it can be long.
  std::function<TextGrid()> details;
  /// Where the rows of that stand for rows of the table, these select them.
  std::vector<std::string> detailConditions;
  /// It is the main output.
  Value output;
  /// The step has failed with this error, and the rest of the result only helps to mend that.
  std::exception_ptr refusal;
  /// It has the other outputs, by id.
  std::map<std::string, Maker> extras;
  model::ViewData view;
  std::optional<CountedColumn> counted;
  /// A chart measures the selected rows with this.
  std::function<std::vector<model::ChartCell>(const Executor&, RowFilter)> measureCells;
};

/// It is offered an unfinished result now and then. Making one has a cost, so it decides whether to. Giving
/// false ends the run with what it has.
using Preview = std::function<bool(const std::function<Result()>& make)>;

/// It is what a run is told beside its data and its parameters.
struct RunContext {
  struct Part {
    Table whole;
    Buffer<Index> rows;
  };

  Preview preview;
  /// It is set if the data is only those rows of a table that meet a condition.
  std::optional<Part> part;
  /// It has the inputs other than the data, by id.
  std::map<std::string, Value> inputs;
  /// Where some input is of other data, it has the name of each input's data.
  std::map<std::string, std::string> names;
  /// It stands behind `reuse`.
  std::function<std::any(const Json& settings, const std::function<std::any()>& make)> memo;
  /// It is set for a step that reads a channel, and has the whole of that.
  std::optional<Volume> channel;

  /// Gives what `make` gave in the step's last run, if that had the same inputs and settings, so that a
  /// slider need not repeat the work that its value has no bearing on.
  template <class Make>
  [[nodiscard]] auto reuse(const Json& settings, const Make& make) const {
    return memo ? std::any_cast<decltype(make())>(memo(settings, make)) : make();
  }

  /// Both rows are counted over all ranks. It is collective.
  [[nodiscard]] Index rowInWhole(const Executor& executor, Index row) const {
    if (!part) return row;
    const Shards& shards = executor.shards();
    const Range own = shards.partitionOf(part->rows.size()).own();
    const Index first = shards.partitionOf(part->whole.rows()).own().begin;
    return shards.sum(
        own.contains(row) ? first + executor.download(part->rows.data() + row - own.begin, 1).front() : 0);
  }
};

struct Analysis {
  model::Descriptor descriptor;
  /// It gets validated parameters, and inputs of the kinds that it accepts. A table has only the columns that
  /// it reads.
  Result (*run)(const Executor& executor, const Value& data, const Json& parameters,
                const RunContext& context) = nullptr;
  /// It gives what the form starts with, where that depends on the data or is friendlier than the defaults.
  /// Null says that the analysis does not fit this data.
  Json (*suggest)(const Executor& executor, const Value& data) = nullptr;
};

}  // namespace warplens::analyses
