#pragma once

#include <map>

#include "app/io/read_options.hpp"
#include "app/project/result.hpp"
#include "base/interval.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::gui {

/// A source that has loaded, with what a worker found out for the window.
struct OpenSource {
  std::shared_ptr<const io::Contents> contents;
  /// For each analysis that is offered, the parameters that it starts with.
  std::map<std::string, project::Json> suggestions;
  /// Of a table: the columns that have values, the most interesting first.
  std::vector<std::string> columnsByInterest;
  /// Of a volume: the values to show from black to white.
  Interval contrast{0, 1};
  /// Of a volume: the values up to this are mostly its dark ground.
  double ground = 0;
  /// Of a volume with no two values that differ: says so.
  std::string emptiness;
  /// Of a table of objects: which voxels each row stands for.
  project::ObjectPicture objects;

  [[nodiscard]] const Dataset& data() const { return contents->data; }
};

OpenSource survey(const Executor& executor, std::shared_ptr<const io::Contents> contents);
/// `measured` is a result of the analysis "components".
OpenSource surveyObjects(const Executor& executor, const project::Result& measured);

}  // namespace warplens::gui
