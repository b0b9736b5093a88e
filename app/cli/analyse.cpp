#include <format>

#include "app/cli/commands.hpp"
#include "app/io/files.hpp"
#include "app/model/column_names.hpp"
#include "app/model/edits.hpp"
#include "app/model/wiring.hpp"

namespace warplens::cli {
namespace {

/// It is the document that a subcommand stands for.
struct Job {
  model::Document document;
  model::NodeId data{};
  model::NodeId step{};
  std::vector<model::NodeId> others;
};

/// A table goes by its file's name, as in the window, unless only the folder tells it from another.
std::string tableName(const Request& request, const std::filesystem::path& path) {
  const auto isNamesake = [&](const std::filesystem::path& other) {
    return other != path && other.filename() == path.filename();
  };
  const bool needsFolder =
      isNamesake(request.source.path) || std::ranges::any_of(request.otherFiles, isNamesake);
  return needsFolder || !path.has_filename() ? path : path.filename();
}

/// Each file goes to the first step that takes it, so a region is that of the feeder already.
void addVoxelFiles(const Request& request, Job& job) {
  std::vector<model::NodeId> steps = job.document.feedersOf(job.step);
  steps.push_back(job.step);
  for (const auto& file : request.voxelFiles) {
    const std::string& input = file.first;
    const std::string& path = file.second;
    job.others.push_back(job.document.add({.name = path, .path = path, .fingerprint = std::nullopt}));
    const auto takesIt = [&](model::NodeId step) {
      return job.document.at(step).descriptor().findInput(input) != nullptr;
    };
    setSource(job.document, *std::ranges::find_if(steps, takesIt), input, job.others.back());
  }
}

/// Gives the only columns that a job needs of its table, or none if it may need all.
std::set<std::string> neededColumns(const Request& request, const Job& job) {
  const model::Node& step = job.document.at(job.step);
  const bool writesRows = (request.output || !request.extras.empty()) &&
                          (step.descriptor().keepsAllColumns || step.descriptor().addsColumns());
  if (writesRows || !job.others.empty() || model::analysesUnnamedColumns(step)) return {};
  return columnsNamedBy(job.document, job.step);
}

/// Computes the job's files, with no more columns than it needs.
void readFiles(engine::Batch& batch, const Request& request, Job& job,
               const std::vector<model::Port>& files) {
  const auto readOnly = [&](const std::vector<std::string>& columns) {
    job.document.change(job.data, [&](model::Node& data) { data.neededColumns = columns; });
    batch.compute(job.document, files);
  };
  const std::set<std::string> needed = neededColumns(request, job);
  // A new column must not take the name of one that the file has.
  std::vector<std::string> columns = model::givenColumnNames(job.document.at(job.step));
  columns.insert(columns.end(), needed.begin(), needed.end());
  readOnly(needed.empty() ? std::vector<std::string>() : columns);
  // The error for a name that the table lacks is to list all that it has.
  const auto* table = std::get_if<Table>(&batch.result(job.data).result.output);
  if (table != nullptr &&
      !std::ranges::all_of(needed, [&](const std::string& name) { return table->find(name) != nullptr; }))
    readOnly({});
}

Job jobOf(const Request& request) {
  Job job;
  model::Node source = request.source;
  source.fingerprint.reset();
  if (!request.otherFiles.empty()) source.name = tableName(request, source.path);
  job.data = job.document.add(std::move(source));
  for (const auto& [id, values] : request.preparations) {
    if (!values.empty()) addStep(job.document, job.data, model::findAnalysis(id), values);
  }
  const model::Descriptor& analysis = model::findAnalysis(request.analysis);
  const model::Input* chosen = analysis.otherTableInput();
  for (std::size_t i = 0; i < std::max<std::size_t>(1, request.otherFiles.size()); ++i) {
    job.step = addStep(job.document, job.data, analysis, request.parameters);
    if (i == 0) job.document.change(job.step, [&](model::Node& step) { step.where = request.where; });
    if (chosen == nullptr) continue;
    // Files that are appended are alike, so they are read alike.
    job.others.push_back(job.document.add(
        {.name = tableName(request, request.otherFiles[i]),
         .path = request.otherFiles[i],
         .parameters = chosen->isRepeatable ? request.source.parameters : model::Json::object(),
         .fingerprint = std::nullopt}));
    job.document.change(job.step, [&](model::Node& step) { step.inputs[chosen->id] = {job.others.back()}; });
  }
  addVoxelFiles(request, job);
  return job;
}

/// Gives what is to be written, and where. A name that cannot be written should be refused before a long run.
std::map<model::Port, std::filesystem::path> checkedOutputs(const Request& request, const Job& job,
                                                            DataKind input) {
  std::map<std::string, std::filesystem::path> paths = request.extras;
  if (request.output) paths[""] = *request.output;
  std::map<model::Port, std::filesystem::path> outputs;
  std::set<std::filesystem::path> taken;
  for (const auto& [id, path] : paths) {
    const std::string option = id.empty() ? "output" : "output-" + id;
    const std::optional<model::PortKind> kind = kindOfPort(job.document, {job.step, id}, input);
    if (!kind) {
      throw UsageError(
          option, std::format("only a {} has this output", input == DataKind::table ? "volume" : "table"));
    }
    io::formatForWriting(path, model::fileKindOf(*kind), option);
    if (!taken.insert(std::filesystem::absolute(path).lexically_normal()).second)
      throw UsageError(option, path.string() + " is named for two outputs");
    outputs[{job.step, id}] = path;
  }
  return outputs;
}

void refuseOverwritingInputs(const Request& request, const Job& job) {
  const auto refuse = [&](const std::filesystem::path& output) {
    if (io::replacesInput(output, job.document.filesRead())) {
      throw UsageError(
          "overwrite-input",
          output.string() + " is an input; choose another name, or say that it is to be replaced");
    }
  };
  if (request.output) refuse(*request.output);
  for (const auto& [id, path] : request.extras) refuse(path);
}

void requireFittingData(const Request& request, DataKind kind) {
  for (const model::Json& values : request.preparations | std::views::values) {
    if (!values.empty() && kind != DataKind::volume)
      throw ParameterError(values.begin().key(), "only a volume is cropped or smoothed, and this is a table");
  }
  if (!model::findAnalysis(request.analysis).takes(kind)) {
    throw Error(std::format("{} needs a {}, and this is a {}", request.analysis,
                            kind == DataKind::table ? "volume" : "table", nameOf(kind)));
  }
}

/// The reader's messages name the file already; those of an analysis do not.
void runSteps(engine::Batch& batch, const Request& request, const Job& job, DataKind kind) {
  try {
    requireFittingData(request, kind);
    batch.compute(job.document, {{job.step}});
    for (const model::NodeId step : job.document.stepsOf(job.data)) std::ignore = batch.result(step);
  } catch (const UsageError&) {
    throw;
  } catch (const ParameterError& error) {
    throw ParameterError(error.parameter(), std::format("{}: {}", request.source.name, error.what()),
                         error.place());
  } catch (const Error& error) {
    throw Error(std::format("{}: {}", request.source.name, error.what()));
  }
}

}  // namespace

ExitStatus analyse(const Request& request, Runner& runner) {
  model::validate(model::fieldsWithFeeders(model::findAnalysis(request.analysis)), request.parameters);
  Job job = jobOf(request);
  if (!request.overwriteInput) refuseOverwritingInputs(request, job);

  analyses::Result result;
  runner.compute([&](engine::Batch& batch) {
    std::vector<model::Port> files{{job.data}};
    for (const model::NodeId other : job.others) files.push_back({other});
    readFiles(batch, request, job, files);
    for (const model::Port& file : files) {
      for (const io::Note& note : batch.result(file.node).info->notes)
        runner.tell("note: " + withOption(note.text, note.parameter));
    }
    const DataKind kind = analyses::kindOf(batch.result(job.data).result.output);
    const auto outputs = checkedOutputs(request, job, kind);
    runSteps(batch, request, job, kind);
    result = batch.result(job.step).result;
    for (const auto& [port, path] : outputs) {
      io::writeFile(batch.executor(), path, batch.make(port, request.keepCrop),
                    {.guardFormulas = !request.keepFormulas});
    }
  });

  for (const std::string& note : result.notes) runner.tell("note: " + note);
  for (const std::string& parameter : result.unused) {
    if (request.parameters.contains(parameter))
      runner.tell(std::format("note: {} has no bearing on this data", model::optionName(parameter)));
  }
  if (request.json) {
    runner.printJson(result.report);
  } else {
    printSummary(runner.output(), result, runner.describeBackend());
  }
  return ExitStatus::done;
}

}  // namespace warplens::cli
