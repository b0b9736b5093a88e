#include "app/engine/replay/collector.hpp"

#include "app/engine/replay/support.hpp"
#include "app/io/files.hpp"
#include "app/model/chain.hpp"
#include "app/model/project/file_name.hpp"
#include "app/model/stand_ins.hpp"
#include "base/words.hpp"

namespace warplens::engine {
namespace {

using model::Document;
using model::FileResults;
using model::Json;
using model::Node;
using model::NodeId;
using model::Port;

/// Gives "k_means" for "K-means", which a formula can use without quotes.
std::string asIdentifier(const std::string& text, char joint = '_') {
  std::string name;
  for (const unsigned char byte : inLowerCase(text)) {
    if (std::isalnum(byte) != 0 || byte >= 0x80) {
      name += static_cast<char>(byte);
    } else if (!name.empty() && name.back() != joint) {
      name += joint;
    }
  }
  if (name.ends_with(joint)) name.pop_back();
  return name;
}

/// Gives "objects" for the table "scan objects", and nothing for the source.
std::string ownNameOf(const Node& data, const Node& source) {
  if (data.id == source.id) return {};
  return data.name.starts_with(source.stem() + ' ') ? data.name.substr(source.stem().size()) : data.name;
}

/// A table's histograms are told apart by their columns.
std::string titleOfStep(const Node& step) {
  const model::View* view = step.descriptor().findView(model::ViewKind::histogram, DataKind::table);
  const Json column =
      view != nullptr ? step.parameters.value(view->field(model::Role::column), Json()) : Json();
  return step.descriptor().title + (column.is_string() ? ' ' + model::toString(column) : "");
}

std::string claim(std::set<std::string>& taken, const std::string& wanted, char joint) {
  return numberedIf(
      asIdentifier(wanted, joint), [&](const std::string& name) { return !taken.insert(name).second; },
      joint);
}

/// A longer list is a curve or a histogram, and would swamp the table.
constexpr std::size_t longestList = 8;

void addNumbers(Json& numbers, const std::string& name, const Json& value) {
  if (value.is_number() || value.is_boolean()) {
    const std::string unused =
        numberedIf(asIdentifier(name), [&](const std::string& one) { return numbers.contains(one); }, '_');
    numbers[unused] = value.is_boolean() ? Json(value.get<bool>() ? 1 : 0) : value;
  } else if (value.is_object() || (value.is_array() && value.size() <= longestList &&
                                   std::ranges::all_of(value, &Json::is_primitive))) {
    for (const auto& [key, part] : value.items()) addNumbers(numbers, std::format("{}_{}", name, key), part);
  }
}

/// A table of objects has such a column, unless a step has dropped it.
Table withUnitFirst(const Executor& executor, Table table, const std::string& unit) {
  if (table.find("unit") == nullptr) {
    table.append({.name = "unit",
                  .values = Array(executor.filled<std::int32_t>(table.rows())),
                  .kind = ColumnKind::text,
                  .dictionary = std::make_shared<Dictionary>(unit)});
  }
  std::ranges::stable_partition(table.columns, [](const Column& column) { return column.name == "unit"; });
  return table;
}

bool givesTable(const Batch& batch, NodeId id) {
  const Scheduler::Slot& slot = batch.slot(id);
  return slot.status == model::Status::ready && std::holds_alternative<Table>(slot.computed->result.output);
}

}  // namespace

Collector::Collector(Document document, NodeId source, bool poolsRows)
    : document_(std::move(document)), source_(source) {
  const Node& root = document_.at(source);
  std::vector<NodeId> ids = model::stepsFrom(document_, source);
  std::set<NodeId> openedGroups;
  for (const NodeId data : document_.allData()) {
    if (document_.rootOf(data).id != source) continue;
    ids.push_back(data);
    if (const std::optional<NodeId> step = grouperOf(document_, data)) openedGroups.insert(*step);
  }
  std::ranges::stable_sort(ids, {}, [&](NodeId id) {
    return std::pair(document_.at(id).descriptor().isChart(), document_.dataOf(id));
  });

  std::set<std::string> labels;
  std::set<std::string> tables;
  for (const NodeId id : ids) {
    const Node& node = document_.at(id);
    std::string name = ownNameOf(document_.at(document_.dataOf(id)), root);
    if (!node.isData()) name += ' ' + titleOfStep(node);
    const bool isPooled = node.isData() ? poolsRows || document_.measurerOf(id) || grouperOf(document_, id)
                                        : !node.descriptor().groupKeysField.empty() &&
                                              !node.descriptor().isChart() && !openedGroups.contains(id);
    subjects_.push_back(
        {id, node.isData() ? name : claim(labels, name, '_'),
         isPooled ? claim(tables, asIdentifier(name).empty() ? "rows" : model::asFileName(name), '-') : ""});
  }
}

std::vector<std::string> Collector::pooledNames() const {
  std::vector<std::string> names;
  for (const Subject& subject : subjects_) {
    if (!subject.pooledName.empty()) names.push_back(subject.pooledName);
  }
  return names;
}

Port Collector::tableOf(NodeId id) const {
  return {id, document_.at(id).isData() ? Port::table : ""};
}

FileResults Collector::collect(Batch& batch, const std::filesystem::path& input, const std::string& name,
                               const std::filesystem::path& partStem) const {
  const Document document = withInput(document_, source_, input);
  std::vector<Port> targets{{source_}};
  for (const Subject& subject : subjects_) targets.push_back({subject.id});
  batch.compute(document, targets);
  // Only now is it known which data are tables.
  for (const Subject& subject : subjects_) {
    if (givesTable(batch, subject.id)) targets.push_back(tableOf(subject.id));
  }
  batch.compute(document, targets);

  FileResults results{name};
  const auto takeSource = [&] {
    for (const io::Note& note : batch.result(source_).info->notes) appendOnce(results.notes, note.text);
    const Computed& last = batch.result(withoutOffSteps(document).currentVersionOf(source_));
    if (last.info->volume) results.unit = last.info->volume->geometry.lengthUnit();
  };
  if (batch.slot(source_).error) {
    attempt(results.errors, "", takeSource);
    // The file's name stands beside the message already.
    const std::string subject = document.at(source_).path.string() + ": ";
    if (results.errors.front().starts_with(subject)) results.errors.front().erase(0, subject.size());
    return results;
  }
  // A chart can fail for want of rows, and no objects is a result like any other.
  for (const auto& failure : batch.failures()) {
    const Node& node = document.at(failure.first);
    std::vector<std::string>& told = node.descriptor().isChart() ? results.notes : results.errors;
    attempt(told, node.isData() ? "" : node.descriptor().title,
            [&] { std::rethrow_exception(failure.second); });
  }
  attempt(results.errors, "", takeSource);
  for (const Subject& subject : subjects_) {
    if (batch.slot(subject.id).status != model::Status::ready) continue;
    attempt(batch.executor().shards(), results.errors, "", [&] {
      if (!document.at(subject.id).isData()) takeStep(batch, subject, results);
      if (givesTable(batch, subject.id)) takeTable(batch, subject, partStem, results);
    });
  }
  return results;
}

void Collector::takeStep(const Batch& batch, const Subject& step, FileResults& results) const {
  const Node& node = document_.at(step.id);
  const Computed& computed = *batch.slot(step.id).computed;
  Json report = Json::object();
  for (const std::string& field : thresholdFieldsOf(node))
    report[field] = computed.info->chosen.value(field, node.parameters.value(field, Json()));
  if (computed.result.report.is_object()) report.update(computed.result.report);
  const bool isChart = node.descriptor().isChart();
  for (const auto& [field, value] : report.items()) {
    // A chart's bins may stand for other values in each file.
    if (isChart && value.is_array()) continue;
    addNumbers(results.numbers, field == step.label ? field : step.label + '_' + field, value);
  }
  if (isChart) return;
  if (const std::string& main = node.descriptor().mainNumber; report.contains(main))
    results.mainNumber = main == step.label ? main : step.label + '_' + main;
  for (const io::Note& note : computed.info->notes) appendOnce(results.notes, note.text);
}

void Collector::takeTable(const Batch& batch, const Subject& subject, const std::filesystem::path& partStem,
                          FileResults& results) const {
  const bool isData = document_.at(subject.id).isData();
  if (!isData && subject.pooledName.empty()) return;
  Table table = std::get<Table>(batch.make(tableOf(subject.id)));
  if (isData)
    addNumbers(results.numbers, subject.label + "_rows", batch.executor().shards().sum(table.rows()));
  if (subject.pooledName.empty()) return;

  if (!results.unit.empty()) table = withUnitFirst(batch.executor(), table, results.unit);
  const std::string path = std::format("{}-{}.arrow", partStem.string(), results.parts.size());
  io::writeFile(batch.executor(), path, table);
  results.parts.push_back({subject.pooledName, path});
}

}  // namespace warplens::engine
