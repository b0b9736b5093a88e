#include <format>
#include <iostream>

#include "app/cli/commands.hpp"
#include "app/io/files.hpp"
#include "app/project/catalogue.hpp"
#include "app/project/run_step.hpp"
#include "app/project/sources.hpp"
#include "app/project/step_inputs.hpp"

namespace warplens::cli {
namespace {

/// A name that cannot be written should be refused before a long run, not after it.
void checkOutputNames(const Request& request, DataKind input) {
  const project::Analysis& analysis = project::findAnalysis(request.step.analysis);
  if (request.output) io::formatForWriting(*request.output, analysis.outputFor(input));
  std::set<std::filesystem::path> taken{
      std::filesystem::absolute(request.output.value_or(".")).lexically_normal()};
  for (const auto& [id, path] : request.extras) {
    const auto extra = std::ranges::find(analysis.extras, id, &project::Analysis::Extra::id);
    if (extra->tablesOnly && input != DataKind::table)
      throw UsageError("output-" + id, "only a table has this output");
    io::formatForWriting(path, extra->kind, "output-" + id);
    if (!taken.insert(std::filesystem::absolute(path).lexically_normal()).second) {
      throw UsageError("output-" + id, path.string() + " is named for two outputs");
    }
  }
}

void refuseOverwritingInputs(const Request& request) {
  project::Document document;
  document.add(request.source);
  document.add(request.step);
  const auto refuse = [&](const std::filesystem::path& output) {
    if (io::replacesInput(output, project::filesReadBy(document))) {
      throw UsageError(
          "overwrite-input",
          output.string() + " is an input; choose another name, or say that it is to be replaced");
    }
  };
  if (request.output) refuse(*request.output);
  for (const auto& [id, path] : request.extras) refuse(path);
}

/// The reader's messages name the file already; those of an analysis do not.
project::Result runSteps(const Executor& executor, const Dataset& data, const Request& request) {
  try {
    const project::Json& preparing = request.preparation.parameters;
    if (preparing.empty()) return project::runStep(executor, data, request.step);
    if (kindOf(data) != DataKind::volume) {
      throw ParameterError(preparing.begin().key(),
                           "only a volume is cropped or smoothed, and this is a table");
    }
    return project::runStep(executor, project::runStep(executor, data, request.preparation).output,
                            request.step);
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
  project::validate(project::findAnalysis(request.step.analysis).fields, request.step.parameters);
  if (!request.overwriteInput) refuseOverwritingInputs(request);

  project::Result result;
  runner.compute([&](const Executor& executor) {
    const io::Contents contents = project::readSource(executor, request.source);
    for (const io::Note& note : contents.notes) runner.tell("note: " + withOption(note.text, note.parameter));
    checkOutputNames(request, kindOf(contents.data));
    result = runSteps(executor, contents.data, request);
    const io::WriteOptions writing{.guardFormulas = !request.keepFormulas};
    if (request.output) io::writeFile(executor, *request.output, result.makeOutput(executor), writing);
    for (const auto& [id, path] : request.extras)
      io::writeFile(executor, path, result.extras.at(id)(executor), writing);
  });
  for (const std::string& note : result.notes) runner.tell("note: " + note);
  for (const std::string& parameter : result.unused) {
    if (request.step.parameters.contains(parameter))
      runner.tell(std::format("note: {} has no bearing on this data", project::optionName(parameter)));
  }
  if (request.json) {
    runner.printJson(result.report);
  } else {
    printSummary(std::cout, result, runner.describeBackend());
  }
  return ExitStatus::done;
}

}  // namespace warplens::cli
