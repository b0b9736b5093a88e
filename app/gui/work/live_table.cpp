#include "app/gui/work/live_table.hpp"

#include "compute/expression/evaluate.hpp"

namespace warplens::gui {
namespace {

expression::Renaming changesBetween(const std::vector<std::string>& before,
                                    const std::vector<std::string>& after) {
  expression::Renaming renaming;
  for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
    if (before[i] != after[i]) renaming[before[i]] = after[i];
  }
  return renaming;
}

}  // namespace

LiveTable::LiveTable(Jobs& jobs, Table source)
    : working_(std::move(source)), channel_(jobs, Lane::views, Channel::Outdated::finishes) {
  connect(&channel_, &Channel::failed, this, [this](const Failure& failure) {
    failure_ = failure;
    // The last sound condition stays, unless a column that it used has gone or changed.
    if (condition_ == applied_ || arraysReadBy(applied_) != appliedTo_) apply({}, {});
    emit conditionChanged();
  });
  connect(&channel_, &Channel::cancelled, this, [this] {
    // Flags that their columns have left behind cannot stay.
    if (std::exchange(condition_, applied_) == applied_) evaluate();
    emit conditionChanged();
  });
}

std::vector<std::uint64_t> LiveTable::arraysReadBy(const std::string& condition) const {
  std::vector<std::uint64_t> ids;
  for (const std::string& name : expression::namesIn(condition)) {
    if (const Column* column = whole().find(name)) ids.push_back(column->values.id());
  }
  return ids;
}

project::ColumnNames LiveTable::setAdded(project::StepId step, const std::vector<Column>& columns,
                                         const project::ColumnNames& renamed) {
  const auto arraysRead = [this] { return std::pair(arraysReadBy(condition_), arraysReadBy(applied_)); };
  const auto before = arraysRead();
  const std::vector<std::string> oldNames = working_.columnsMadeBy(step);
  project::ColumnNames differing = working_.setAdded(step, columns, renamed);
  const expression::Renaming renaming = changesBetween(oldNames, working_.columnsMadeBy(step));
  const bool reworded = !renaming.empty() && rename(renaming);
  emit columnsChanged();
  if (reworded || arraysRead() != before) evaluate();
  return differing;
}

void LiveTable::dropFlags() {
  channel_.invalidate();
  apply(applied_, {});
}

void LiveTable::replaceRows(Table source) {
  working_ = project::WorkingTable(std::move(source));
  emit columnsChanged();
  evaluate();
}

bool LiveTable::rename(const expression::Renaming& renaming) {
  const std::string before = std::exchange(condition_, expression::renamed(condition_, renaming));
  applied_ = expression::renamed(applied_, renaming);
  if (condition_ != before) channel_.invalidate();
  emit columnsRenamed(renaming);
  return condition_ != before;
}

void LiveTable::select(const std::string& condition) {
  if (condition == condition_) return;
  emit selecting();
  condition_ = condition;
  release();
}

void LiveTable::hold(std::string condition) {
  channel_.invalidate();
  condition_ = applied_ = std::move(condition);
  failure_.reset();
  held_ = true;
  emit conditionChanged();
}

void LiveTable::release() {
  held_ = false;
  evaluate();
}

void LiveTable::evaluate() {
  if (held_) return;
  failure_.reset();
  emit conditionChanged();
  if (condition_.find_first_not_of(' ') == std::string::npos) {
    channel_.invalidate();
    apply({}, {});
    return;
  }
  channel_.request(
      tr("Selecting"),
      [table = whole(), condition = condition_](const Executor& executor) {
        return selectRows(executor, table, {condition, "where"});
      },
      [this, condition = condition_, arrays = arraysReadBy(condition_)](Selection selection) {
        appliedTo_ = arrays;
        apply(condition, std::move(selection));
      });
}

void LiveTable::apply(const std::string& condition, std::optional<Selection> selection) {
  applied_ = condition;
  if (!selection) appliedTo_.clear();
  selection_ = std::move(selection);
  emit selectionChanged();
}

}  // namespace warplens::gui
