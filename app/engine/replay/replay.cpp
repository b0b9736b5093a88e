#include "app/engine/replay/replay.hpp"

#include <format>
#include <ranges>
#include <set>

#include "app/engine/replay/support.hpp"
#include "app/io/files.hpp"
#include "app/model/chain.hpp"
#include "app/model/project/file_name.hpp"
#include "app/model/stand_ins.hpp"
#include "base/words.hpp"

namespace warplens::engine {
namespace {

using model::asFileName;
using model::Document;
using model::Export;
using model::Node;
using model::NodeId;
using model::Port;

/// Gives the sources that the step, or else any data, is made from: each once, and the oldest first.
std::vector<Node> rootsOf(const Document& document, std::optional<NodeId> step) {
  std::map<NodeId, Node> roots;
  for (const NodeId id : document.allData()) {
    if (!step || document.dataOf(*step) == id) roots[document.rootOf(id).id] = document.rootOf(id);
  }
  const auto values = roots | std::views::values;
  return {values.begin(), values.end()};
}

Node rootToReplace(std::vector<Node> roots, const std::string& wanted) {
  const std::string names = joinWith(", ", roots, [](const Node& root) { return '"' + root.name + '"'; });
  std::erase_if(roots, [&](const Node& root) { return !wanted.empty() && root.name != wanted; });
  if (roots.size() != 1) throw UsageError("source", "name one of the project's sources: " + names);
  return roots.front();
}

/// Gives the name of a step's analysis, followed by its column if it takes exactly one.
std::string plainLabelOf(const Node& step) {
  for (const model::Field& field : step.descriptor().fields) {
    if (field.kind != model::FieldKind::column || field.count != 1 || !field.noneLabel.empty()) continue;
    if (const model::Json column = step.parameters.value(field.id, model::Json()); column.is_string())
      return asFileName(step.analysis + '-' + model::toString(column));
  }
  return step.analysis;
}

/// Gives what follows the data's stem for each of its steps, such as "histogram-mass". Those that are alike
/// are numbered.
std::map<NodeId, std::string> labelsOf(const Document& document, NodeId data) {
  std::map<std::string, int> uses;
  std::set<std::string> taken;
  std::map<NodeId, std::string> labels;
  for (const NodeId id : document.stepsOf(data)) {
    const std::string plain = plainLabelOf(document.at(id));
    std::string& label = labels[id] = plain;
    for (int& copy = uses.try_emplace(plain, 2).first->second; !taken.insert(label).second; ++copy)
      label = std::format("{}-{}", plain, copy);
  }
  return labels;
}

std::string nameOfOutput(const ReplayTask& task, const Port& port) {
  const std::string label = task.labels.contains(port.node) ? '-' + task.labels.at(port.node) : "";
  return task.stems.at(task.document.dataOf(port.node)) + label +
         (port.output.empty() ? "" : '-' + asFileName(port.output));
}

/// A hidden step writes no file, but a table that is made from it lacks its columns.
void reportHiddenFailures(const Batch& batch, const Document& document, ReplayOutcome& outcome) {
  for (const auto& failure : batch.failures()) {
    if (document.shows(failure.first)) continue;
    attempt(outcome.errors, document.at(failure.first).descriptor().title,
            [&] { std::rethrow_exception(failure.second); });
  }
}

}  // namespace

std::vector<Node> replayedSources(const Document& document, const ReplayOptions& options) {
  if (options.step && (!document.shows(*options.step) || document.at(*options.step).isData()))
    throw UsageError("step", std::format("the project has no step {}", static_cast<int>(*options.step)));
  std::vector<Node> roots = rootsOf(document, options.step);
  if (roots.empty()) throw Error("the project has no data");
  if (options.inputs.empty() && options.source.empty()) return roots;
  return {rootToReplace(roots, options.source)};
}

Replay::Replay(model::Project project, ReplayOptions options)
    : project_(std::move(project)), options_(std::move(options)) {
  const Document& document = project_.document;
  for (const Node& root : replayedSources(document, options_)) {
    if (options_.inputs.empty()) addTask(document, root);
    for (const std::filesystem::path& input : options_.inputs)
      addTask(withInput(document, root.id, input), root);
  }
  inputs_ = document.filesRead();
  std::ranges::copy(options_.inputs, std::back_inserter(inputs_));
}

void Replay::addTask(Document document, const Node& root) {
  ReplayTask task{.document = std::move(document)};
  std::set<std::string> suffixes;
  for (const NodeId id : task.document.allData()) {
    const Node& source = task.document.at(id);
    const Node& input = task.document.rootOf(id);
    if (input.id != root.id) continue;
    if (task.stems.empty()) {
      task.input = input.isFile() ? input.path.string() : input.name;
      task.stem = numberedIf(asFileName(input.stem()), [&](const std::string& stem) {
        return std::ranges::count(tasks_, stem, &ReplayTask::stem) > 0;
      });
    }
    task.labels.merge(labelsOf(task.document, id));
    // A made table is named after its root, as in "scan objects".
    const std::string own = source.name.starts_with(root.stem() + ' ')
                                ? source.name.substr(root.stem().size())
                                : ' ' + source.name;
    task.stems[id] =
        task.stem + numberedIf(id == root.id ? "" : asFileName(own),
                               [&](const std::string& suffix) { return !suffixes.insert(suffix).second; });
  }
  tasks_.push_back(std::move(task));
}

bool Replay::isInput(const std::filesystem::path& path) const {
  return exists(path) && io::replacesInput(path, inputs_);
}

void Replay::removeEarlier(const std::string& name) const {
  const std::filesystem::path path = options_.folder / name;
  std::error_code ignored;
  if (is_regular_file(path, ignored) && !isInput(path) && !io::isWriteProtected(path)) remove(path, ignored);
}

void Replay::removeEarlierOf(const ReplayTask& task, NodeId source) const {
  // Data that cannot be read does not tell which kind it was before.
  for (const DataKind kind : {DataKind::table, DataKind::volume}) {
    for (const Export& one : exportsOf(task.document, source, kind))
      removeEarlier(nameOfOutput(task, one.port) + one.extension);
  }
}

std::filesystem::path Replay::outputPath(const std::string& name) const {
  std::filesystem::path path = options_.folder / name;
  if (isInput(path))
    throw Error(path.string() + " is an input, and is not overwritten; choose another folder");
  return path;
}

// A replay repeats every saved export, and writes the other steps' results and the selection in their usual
// formats.
std::vector<Export> Replay::exportsOf(const Document& document, NodeId source, DataKind kind) const {
  std::vector<Port> ports;
  const NodeId lastVersion = withoutOffSteps(document).currentVersionOf(source);
  for (const NodeId step : document.stepsOf(source)) {
    // Each step that cleans a table would write a copy of it, of which only the last is wanted.
    const bool isInterim =
        kind == DataKind::table && document.at(step).replacesInput() && step != lastVersion;
    if (!isInterim || options_.step) ports.push_back({step});
  }
  if (!document.at(source).selection.empty()) ports.push_back({source, Port::selection});

  std::vector<Export> exports = project_.exports;
  for (const Port& port : ports) {
    if (std::ranges::count(project_.exports, port, &Export::port) > 0) continue;
    const DataKind written =
        model::fileKindOf(kindOfPort(document, port, kind).value_or(model::PortKind::table));
    exports.push_back({port, model::usualExtensionOf(written)});
  }
  std::erase_if(exports, [&](const Export& one) {
    const NodeId id = one.port.node;
    return !document.shows(id) || document.dataOf(id) != source || options_.step.value_or(id) != id ||
           document.at(id).isIncomplete() || document.at(id).isOff;
  });
  std::ranges::stable_sort(exports, {},
                           [&](const Export& one) { return std::pair(one.port.node == source, one.port); });
  return exports;
}

ReplayOutcome Replay::run(Batch& batch, const ReplayTask& task) const {
  const Document& document = task.document;
  std::vector<NodeId> sources;
  std::ranges::copy_if(std::views::keys(task.stems), std::back_inserter(sources), [&](NodeId source) {
    return !options_.step || document.dataOf(*options_.step) == source;
  });
  std::vector<Port> targets;
  for (const NodeId source : sources) {
    targets.push_back({source});
    for (const DataKind kind : {DataKind::table, DataKind::volume}) {
      for (const Export& one : exportsOf(document, source, kind)) targets.push_back(one.port);
    }
  }
  batch.compute(document, targets);

  const Shards& shards = batch.executor().shards();
  ReplayOutcome outcome{task.input};
  const auto write = [&](const Export& one, const std::string& name) {
    if (!document.at(one.port.node).isData() && one.port.output.empty()) {
      const Computed& computed = batch.result(one.port.node);
      outcome.results[name.substr(task.stem.size() + 1)] = computed.result.report;
      for (const io::Note& told : computed.info->notes)
        appendOnce(outcome.notes, std::format("{}: {}", name, told.text));
    }
    const std::filesystem::path path = outputPath(name + one.extension);
    io::writeFile(batch.executor(), path, batch.make(one.port, one.keepCrop),
                  {.guardFormulas = !one.keepFormulas});
    outcome.files.push_back(path);
  };
  const auto writeAll = [&](NodeId source) {
    const Computed& data = batch.result(source);
    for (const io::Note& told : data.info->notes) appendOnce(outcome.notes, told.text);
    for (const Export& one : exportsOf(document, source, analyses::kindOf(data.result.output))) {
      const std::string name = nameOfOutput(task, one.port);
      if (!attempt(shards, outcome.errors, name, [&] { write(one, name); }))
        shards.onFirst([&] { removeEarlier(name + one.extension); });
    }
  };
  for (const NodeId source : sources) {
    if (!attempt(outcome.errors, "", [&] { writeAll(source); }))
      shards.onFirst([&] { removeEarlierOf(task, source); });
  }
  reportHiddenFailures(batch, document, outcome);
  return outcome;
}

std::filesystem::path Replay::writeSummary(const std::vector<ReplayOutcome>& outcomes) const {
  std::filesystem::path path = outputPath(summaryName);
  io::writeFile(Executor(Device::cpu), path, summaryTable(outcomes));
  return path;
}

}  // namespace warplens::engine
