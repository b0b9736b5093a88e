#pragma once

#include <functional>
#include <map>

#include "app/project/field.hpp"
#include "app/project/pictures.hpp"
#include "compute/core/dataset.hpp"
#include "compute/core/selection.hpp"

namespace warplens::project {

/// One headline number, ready to read.
struct Figure {
  std::string label;
  std::string text;
  /// The text only says where in the window to get the figure.
  bool isHint = false;
};

/// Rows of text, with a heading first.
using TextGrid = std::vector<std::vector<std::string>>;

using Maker = std::function<Dataset(const Executor&)>;

struct Result {
  /// The public fields that --json prints.
  Json report;
  std::vector<Figure> figures;
  /// The user may not expect these things of the run.
  std::vector<std::string> notes;
  /// The values that the run used for parameters that may be left to it.
  Json chosen = Json::object();
  /// Parameters that repeat this very result, to take the place of those that it was asked with.
  Json settled = Json::object();
  /// The parameters that have no bearing on this data.
  std::vector<std::string> unused;
  /// What a readable summary adds below the figures. Made on request, since it can be long.
  std::function<TextGrid()> details;
  /// What --output writes; on the device.
  Dataset output;
  /// Stands for it where it is as large as a volume, and the views do without it.
  Maker deferredOutput;
  /// The output's new columns, with a row for each of the whole table's, also those that `where` left out.
  std::vector<Column> added;
  /// Makes each of the analysis's further outputs, by id.
  std::map<std::string, Maker> extras;
  /// Makes some of those for just the objects whose rows are selected in the output, by the product's part.
  std::map<std::string, std::function<Dataset(const Executor&, const Selection&)>> extrasOfSelected;
  /// What a view draws, where the output is not enough. Its kind, and the output's, choose the view.
  Picture picture;

  [[nodiscard]] Dataset makeOutput(const Executor& executor) const {
    return deferredOutput ? deferredOutput(executor) : output;
  }

  /// Makes the output `input` with these columns after its own.
  void addColumns(Table input, std::vector<Column> columns);
};

/// Offered an unfinished result now and then. Making one has a cost, so the receiver decides whether to.
/// Giving false ends the run with what it has.
using Preview = std::function<bool(const std::function<Result()>& make)>;

/// "141,414 (1.5 %)"
std::string formatShare(Index part, Index whole);

/// A cell of a column on the host. Integers are exact, and times are ISO 8601 text.
Json cellAsJson(const Column& column, Index row);
/// A table on the host as a person reads it.
TextGrid readableGrid(const Table& table);

}  // namespace warplens::project
