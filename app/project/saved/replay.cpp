#include "app/project/saved/replay.hpp"

#include <format>
#include <ranges>
#include <set>

#include "app/io/files.hpp"
#include "app/project/catalogue.hpp"
#include "app/project/pipeline.hpp"
#include "app/project/step_inputs.hpp"
#include "base/words.hpp"

namespace warplens::project {
namespace {

/// `wanted`, or "wanted-2" and so on.
std::string numberedIf(const std::string& wanted, const std::function<bool(const std::string&)>& isTaken) {
  std::string name = wanted;
  for (int copy = 2; isTaken(name); ++copy) name = std::format("{}-{}", wanted, copy);
  return name;
}

/// Each once, the oldest first.
std::vector<Source> rootsOf(const Document& document, std::optional<StepId> step) {
  std::map<SourceId, Source> roots;
  for (const SourceId id : document.sources() | std::views::keys) {
    if (!step || document.at(*step).source == id) roots[document.rootOf(id).id] = document.rootOf(id);
  }
  const auto values = roots | std::views::values;
  return {values.begin(), values.end()};
}

Source rootToReplace(std::vector<Source> roots, const std::string& wanted) {
  const std::string names = joinWith(", ", roots, [](const Source& root) { return '"' + root.name + '"'; });
  std::erase_if(roots, [&](const Source& root) { return !wanted.empty() && root.name != wanted; });
  if (roots.size() != 1) throw UsageError("source", "name one of the project's sources: " + names);
  return roots.front();
}

Document withInput(Document document, const Source& root, const std::filesystem::path& input) {
  const std::filesystem::path path = (input / "").parent_path();  // A folder may come with a slash.
  Source other{.name = std::filesystem::absolute(path).lexically_normal().filename(), .path = path};
  if (other.name.empty()) other.name = "input";
  document.changeSources([&](Source& source) {
    if (source.id != root.id) return;
    if (!source.isFile()) source.options = Json::object();
    source.name = other.name;
    source.path = other.path;
    source.cells.reset();
    source.fingerprint.clear();
    source.isStandIn = true;
  });
  return document;
}

/// What follows the source's stem, such as "histogram-mass". Steps of one kind are numbered.
std::string labelOf(const Document& document, const Product& product) {
  if (!product.step) return product.part;
  std::set<std::string> taken;
  std::string label;
  for (const StepId id : document.stepsOf(product.source)) {
    const Step& step = document.at(id);
    const Json column = step.parameters.value("column", Json());
    label = numberedIf(asFileName(step.analysis + (column.is_string() ? "-" + spell(column) : "")),
                       [&](const std::string& name) { return !taken.insert(name).second; });
    if (id == product.step) break;
  }
  return product.part.empty() ? label : label + "-" + asFileName(product.part);
}

std::string nameOfOutput(const ReplayTask& task, const Export& one) {
  return task.stems.at(one.product.source) + '-' + labelOf(task.document, one.product);
}

/// Runs `work`, and enters its error once. Gives whether it succeeded.
bool attempt(ReplayOutcome& outcome, const std::string& subject, const std::function<void()>& work) {
  std::string message;
  try {
    work();
    return true;
  } catch (const Error& error) {
    message = error.what();
  } catch (const std::bad_alloc&) {
    message = "there is not enough memory";
  }
  const auto isSame = [&](const std::string& earlier) { return earlier.ends_with(message); };
  if (std::ranges::none_of(outcome.errors, isSame))
    outcome.errors.push_back(subject.empty() ? message : subject + ": " + message);
  return false;
}

}  // namespace

std::string asFileName(std::string text) {
  constexpr std::size_t longest = 80;
  std::ranges::replace_if(
      text,
      [](unsigned char byte) {
        return byte < ' ' ||
               std::string_view(R"( /\:*?"<>|)").find(static_cast<char>(byte)) != std::string_view::npos;
      },
      '-');
  std::size_t end = std::min(text.size(), longest);
  while (end < text.size() && end > 0 && (text[end] & 0xC0) == 0x80) --end;
  return text.substr(0, end);
}

Replay::Replay(Project project, ReplayOptions options)
    : project_(std::move(project)), options_(std::move(options)) {
  const Document& document = project_.document;
  if (options_.step && !document.has(*options_.step))
    throw UsageError("step", std::format("the project has no step {}", static_cast<int>(*options_.step)));
  std::vector<Source> roots = rootsOf(document, options_.step);
  if (roots.empty()) throw Error("the project has no data");
  if (!options_.inputs.empty() || !options_.source.empty()) roots = {rootToReplace(roots, options_.source)};
  for (const Source& root : roots) {
    if (options_.inputs.empty()) addTask(document, root);
    for (const std::filesystem::path& input : options_.inputs)
      addTask(withInput(document, root, input), root);
  }
  inputs_ = filesReadBy(document);
  std::ranges::copy(options_.inputs, std::back_inserter(inputs_));
}

void Replay::addTask(Document document, const Source& root) {
  ReplayTask task{.document = std::move(document)};
  std::set<std::string> suffixes;
  for (const auto& [id, source] : task.document.sources()) {
    const Source& input = task.document.rootOf(id);
    if (input.id != root.id) continue;
    if (task.stems.empty()) {
      task.input = input.isFile() ? input.path.string() : input.name;
      task.stem = numberedIf(asFileName(input.stem()), [&](const std::string& stem) {
        return std::ranges::count(tasks_, stem, &ReplayTask::stem) > 0;
      });
    }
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

void Replay::removeEarlierOf(const ReplayTask& task, SourceId source) const {
  // Data that cannot be read does not tell which kind it was before.
  for (const DataKind kind : {DataKind::table, DataKind::volume}) {
    for (const Export& one : exportsOf(task.document, source, kind))
      removeEarlier(nameOfOutput(task, one) + one.extension);
  }
}

std::filesystem::path Replay::outputPath(const std::string& name) const {
  std::filesystem::path path = options_.folder / name;
  if (isInput(path))
    throw Error(path.string() + " is an input, and is not overwritten; choose another folder");
  return path;
}

// Each step's result and the selection, as they were exported or else in a usual format, and any other
// export.
std::vector<Export> Replay::exportsOf(const Document& document, SourceId source, DataKind kind) const {
  std::vector<Product> products;
  for (const StepId step : document.stepsOf(source)) products.push_back({source, step});
  if (!document.at(source).selection.empty())
    products.push_back({.source = source, .part = Product::selection});
  std::vector<Export> exports = project_.exports;
  for (const Product& product : products) {
    if (std::ranges::count(project_.exports, product, &Export::product) > 0) continue;
    exports.push_back(
        {product, kindOfProduct(document, product, kind) == DataKind::table ? ".csv" : ".nrrd"});
  }
  std::erase_if(exports, [&](const Export& one) {
    const std::optional<StepId> step = one.product.step;
    return one.product.source != source || (options_.step && step != options_.step) ||
           (step && isIncomplete(document.at(*step)));
  });
  std::ranges::stable_sort(exports, {}, [](const Export& one) {
    return std::tuple(!one.product.step, one.product.step, one.product.part);
  });
  return exports;
}

ReplayOutcome Replay::run(const Executor& executor, const ReplayTask& task) const {
  ReplayOutcome outcome{task.input};
  Evaluator evaluator;
  Pipeline pipeline(executor, evaluator, task.document, Pipeline::FailedColumns::areLeftOut);
  const auto note = [&](const std::string& text) {
    if (std::ranges::count(outcome.notes, text) == 0) outcome.notes.push_back(text);
  };
  const auto write = [&](const Export& one, const std::string& name) {
    const Product& product = one.product;
    if (product.step && product.part.empty()) {
      const std::shared_ptr<const Result> result = pipeline.result(*product.step);
      outcome.results[name.substr(task.stem.size() + 1)] = result->report;
      for (const std::string& text : result->notes) note(std::format("{}: {}", name, text));
    }
    const std::filesystem::path path = outputPath(name + one.extension);
    io::writeFile(executor, path, pipeline.make(product), {.guardFormulas = !one.keepFormulas});
    outcome.files.push_back(path);
  };
  const auto writeAll = [&](SourceId source) {
    const auto contents = pipeline.contents(source);
    for (const io::Note& one : contents->notes) note(one.text);
    for (const Export& one : exportsOf(task.document, source, kindOf(contents->data))) {
      const std::string name = nameOfOutput(task, one);
      if (!attempt(outcome, name, [&] { write(one, name); })) removeEarlier(name + one.extension);
    }
  };
  for (const SourceId source : std::views::keys(task.stems)) {
    if (options_.step && task.document.at(*options_.step).source != source) continue;
    if (!attempt(outcome, "", [&] { writeAll(source); })) removeEarlierOf(task, source);
  }
  return outcome;
}

std::filesystem::path Replay::writeSummary(const std::vector<ReplayOutcome>& outcomes) const {
  std::filesystem::path path = outputPath(summaryName);
  io::writeFile(Executor(Device::cpu), path, summaryTable(outcomes));
  return path;
}

}  // namespace warplens::project
