#pragma once

#include "app/engine/graph/batch.hpp"
#include "app/model/queries/batch_queries.hpp"

namespace warplens::engine {

/// A collector applies the steps of one source to other files, and takes from each what a batch's tables
/// need.
class Collector {
 public:
  /// Tables of objects and of groups are always pooled. With `poolsRows`, so are the other tables.
  Collector(model::Document document, model::NodeId source, bool poolsRows);

  /// Whatever fails is told in the results, and the rest is still done. The paths of the parts that it writes
  /// start with `partStem`.
  [[nodiscard]] model::FileResults collect(Batch& batch, const std::filesystem::path& input,
                                           const std::string& name,
                                           const std::filesystem::path& partStem) const;
  /// Gives the names of the tables that may be pooled.
  [[nodiscard]] std::vector<std::string> pooledNames() const;

 private:
  /// It is a step, or data that may turn out to be a table.
  struct Subject {
    model::NodeId id{};
    /// The names of its columns in the table of files start with this.
    std::string label;
    /// It is empty unless its table is pooled.
    std::string pooledName;
  };

  void takeStep(const Batch& batch, const Subject& step, model::FileResults& results) const;
  void takeTable(const Batch& batch, const Subject& subject, const std::filesystem::path& partStem,
                 model::FileResults& results) const;
  [[nodiscard]] model::Port tableOf(model::NodeId id) const;

  model::Document document_;
  model::NodeId source_;
  /// They are in the order of their columns.
  std::vector<Subject> subjects_;
};

}  // namespace warplens::engine
