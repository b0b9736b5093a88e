#include "app/project/pipeline.hpp"

#include <format>

#include "app/project/catalogue.hpp"
#include "app/project/step_inputs.hpp"
#include "base/error.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/rows/gather.hpp"

namespace warplens::project {

std::shared_ptr<const io::Contents> Pipeline::contents(SourceId id) {
  if (contents_.contains(id)) return contents_.at(id);
  const Source& source = document_->at(id);
  const auto read = [&] {
    return source.origin ? makeFrom(*source.origin) : readForSteps(*executor_, *document_, source);
  };
  // Objects change with their step, so the evaluator knows them by that.
  auto found = source.measuredBy ? std::make_shared<const io::Contents>(result(*source.measuredBy)->output)
                                 : evaluator_->load(*executor_, id, read);
  return contents_[id] = std::move(found);
}

io::Contents Pipeline::makeFrom(const Origin& origin) {
  Pipeline earlier(*executor_, *evaluator_, *origin.document);
  io::Contents made{earlier.make(origin.product)};
  for (const auto& [id, used] : earlier.contents_) {
    std::ranges::copy_if(used->notes, std::back_inserter(made.notes),
                         [](const io::Note& note) { return note.parameter == changedNote; });
  }
  return made;
}

std::shared_ptr<const Result> Pipeline::evaluate(StepId id, const Dataset& input) {
  if (results_.contains(id)) return results_.at(id);
  auto found = evaluator_->evaluate(*executor_, input, document_->at(id));
  return results_[id] = std::move(found);
}

std::shared_ptr<const Result> Pipeline::result(StepId id) {
  const SourceId source = document_->at(id).source;
  const Dataset& data = contents(source)->data;
  if (kindOf(data) == DataKind::table) return evaluate(id, table(source).inputOf(*document_, id));
  const std::optional<StepId> preparation = document_->preparationFor(id);
  return evaluate(id, preparation ? result(*preparation)->output : data);
}

const WorkingTable& Pipeline::table(SourceId id) {
  if (tables_.contains(id)) return tables_.at(id);
  const auto* own = std::get_if<Table>(&contents(id)->data);
  if (own == nullptr) throw Error(document_->at(id).name + " is a volume, and a table is needed");
  WorkingTable table(*own);
  std::vector<StepId> left = document_->stepsOf(id);
  std::erase_if(left, [this](StepId step) {
    return !addsColumns(document_->at(step)) || isIncomplete(document_->at(step));
  });
  while (!left.empty()) {
    // A step may read a column of a later one. If none has its columns, the first says which it lacks.
    const auto ready = std::ranges::find_if(
        left, [&](StepId step) { return table.hasAll(columnsNamedBy(document_->at(step))); });
    const Step& step = document_->at(ready != left.end() ? *ready : left.front());
    std::erase(left, step.id);
    try {
      table.setAdded(step.id, evaluate(step.id, table.whole())->added, step.renamedColumns);
    } catch (const Error&) {
      if (policy_ == FailedColumns::failTheTable) throw;
    }
  }
  return tables_.emplace(id, std::move(table)).first->second;
}

Table Pipeline::rowsWhere(SourceId id, const std::string& condition) {
  const Table& whole = table(id).whole();
  if (condition.empty()) return whole;
  return gather(*executor_, whole,
                positionsOfOnes(*executor_, selectRows(*executor_, whole, {condition}).flags));
}

Dataset Pipeline::makeOfSelectedObjects(const Product& product) {
  const Source& objects = document_->at(product.source);
  const Selection selection = selectRows(*executor_, table(objects.id).whole(),
                                         {objects.selection.empty() ? "true" : objects.selection});
  return result(objects.measuredBy.value_or(StepId{}))
      ->extrasOfSelected.at(product.part)(*executor_, selection);
}

Dataset Pipeline::make(const Product& product) {
  if (product.isOfSelectedObjects()) return makeOfSelectedObjects(product);
  if (!product.step) {
    return rowsWhere(product.source,
                     product.part == Product::selection ? document_->at(product.source).selection : "");
  }
  const Step& step = document_->at(*product.step);
  const std::shared_ptr<const Result> found = result(step.id);
  if (!product.part.empty()) {
    if (!found->extras.contains(product.part))
      throw Error(std::format("{} gives no {} for this data", step.analysis, product.part));
    return found->extras.at(product.part)(*executor_);
  }
  return found->added.empty() ? found->makeOutput(*executor_) : rowsWhere(step.source, step.where);
}

std::string subjectOf(const Document& document, const Product& product) {
  return product.step && product.part.empty() ? document.at(*product.step).analysis : product.part;
}

DataKind kindOfProduct(const Document& document, const Product& product, DataKind source) {
  if (product.isOfSelectedObjects())
    return product.part == Product::selectedMask ? DataKind::volume : DataKind::surface;
  if (!product.step) return DataKind::table;
  const Analysis& analysis = findAnalysis(document.at(*product.step).analysis);
  const auto extra = std::ranges::find(analysis.extras, product.part, &Analysis::Extra::id);
  return extra != analysis.extras.end() ? extra->kind : analysis.outputFor(source);
}

}  // namespace warplens::project
