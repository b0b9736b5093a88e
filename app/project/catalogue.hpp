#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/project/document.hpp"
#include "app/project/field.hpp"
#include "app/project/result.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::project {

/// What a run is told beside its data and its parameters.
struct RunContext {
  struct Part {
    Table whole;
    Buffer<Index> rows;
  };

  Preview preview;
  /// Set if the data is only those rows of a table that meet a condition.
  std::optional<Part> part;
  /// Columns that were given other names, because another step's took theirs first.
  ColumnNames renamedColumns;

  [[nodiscard]] Index rowInWhole(const Executor& executor, Index row) const {
    return part ? executor.download(part->rows.data() + row, 1).front() : row;
  }
};

/// An analysis, declared once for the menu, the form and the subcommand.
struct Analysis {
  enum class Pace : std::uint8_t {
    live,        ///< Quick enough to follow the mouse, so it runs with the views' queries
    lengthy,     ///< Runs beside them
    notInWindow  ///< The window shows its answer in other ways
  };

  enum class Makes : std::uint8_t {
    ownOutput,
    newColumns,  ///< The output is the input with them; in the window they join the table
    newRows,     ///< The output has every column of the input
    newVoxels    ///< The output is the volume that the other analyses are to take
  };

  /// Something further that it can write.
  struct Extra {
    std::string id;
    std::string label;
    std::string help;
    DataKind kind = DataKind::table;
    bool tablesOnly = false;
    /// A second name for its option.
    std::string alias;
  };

  std::string id;
  std::string title;
  std::string help;
  std::vector<DataKind> accepts;
  /// The kind of its output, if that is not the kind of its input.
  std::optional<DataKind> gives;
  Makes makes = Makes::ownOutput;
  Pace pace = Pace::lengthy;
  /// An analysis that this one carries on from, and has every field of. In the window the two share their
  /// values.
  std::string extends;
  std::vector<Field> fields;
  std::vector<Extra> extras;
  /// Gets validated parameters.
  Result (*run)(const Executor& executor, const Dataset& data, const Json& parameters,
                const RunContext& context);
  /// What the form starts with, where that depends on the data or is friendlier than the fallbacks.
  Json (*suggest)(const Executor& executor, const Dataset& data);
  /// An analysis that makes new columns gives their names here, from parameters that have every field.
  std::vector<std::string> (*addedNames)(const Json& parameters);

  [[nodiscard]] bool takes(DataKind kind) const;
  [[nodiscard]] DataKind outputFor(DataKind input) const { return gives.value_or(input); }
  [[nodiscard]] bool offeredFor(DataKind kind) const { return takes(kind) && pace != Pace::notInWindow; }
};

std::span<const Analysis> catalogue();

/// Throws Error if there is none.
const Analysis& findAnalysis(std::string_view id);

}  // namespace warplens::project
