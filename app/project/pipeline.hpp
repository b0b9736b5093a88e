#pragma once

#include "app/project/evaluator.hpp"
#include "app/project/reread.hpp"
#include "app/project/working_table.hpp"

namespace warplens::project {

/// Makes whatever a document describes, with all that it takes, on the calling thread. The window's exports
/// and the command line's replay both come from here, which is why they agree.
class Pipeline {
 public:
  enum class FailedColumns : std::uint8_t { failTheTable, areLeftOut };

  /// All three must outlive it.
  Pipeline(const Executor& executor, Evaluator& evaluator, const Document& document,
           FailedColumns policy = FailedColumns::failTheTable)
      : executor_(&executor), evaluator_(&evaluator), document_(&document), policy_(policy) {}

  std::shared_ptr<const io::Contents> contents(SourceId id);
  std::shared_ptr<const Result> result(StepId id);
  /// With the columns that its steps add.
  const WorkingTable& table(SourceId id);
  Dataset make(const Product& product);

 private:
  io::Contents makeFrom(const Origin& origin);
  std::shared_ptr<const Result> evaluate(StepId id, const Dataset& input);
  Table rowsWhere(SourceId id, const std::string& condition);
  Dataset makeOfSelectedObjects(const Product& product);

  const Executor* executor_;
  Evaluator* evaluator_;
  const Document* document_;
  FailedColumns policy_;
  std::map<SourceId, std::shared_ptr<const io::Contents>> contents_;
  std::map<SourceId, WorkingTable> tables_;
  std::map<StepId, std::shared_ptr<const Result>> results_;
};

/// What a product is called after its source's name, such as "selection".
std::string subjectOf(const Document& document, const Product& product);
/// `source` is the kind of its source's data.
DataKind kindOfProduct(const Document& document, const Product& product, DataKind source);

}  // namespace warplens::project
