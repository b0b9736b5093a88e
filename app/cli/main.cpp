#include <csignal>
#include <format>
#include <iostream>
#include <thread>

#include "app/cli/arguments.hpp"
#include "app/cli/terminal.hpp"
#include "app/io/files.hpp"
#include "app/project/backend_choice.hpp"
#include "app/project/catalogue.hpp"
#include "app/project/evaluator.hpp"
#include "app/project/run_step.hpp"
#include "compute/core/error.hpp"

namespace warplens::cli {
namespace {

/// Ctrl+C asks the work to stop, so that no half-written file is left; a second one exits at once.
/// Call this before any other thread starts, since threads inherit the blocked signals.
std::stop_token stopOnInterrupt() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  const std::stop_source stop;
  std::thread([signals, stop] {
    int received = 0;
    sigwait(&signals, &received);
    stop.request_stop();
    sigwait(&signals, &received);
    std::_Exit(static_cast<int>(ExitStatus::interrupted));
  }).detach();
  return stop.get_token();
}

/// Messages are shared with the window, so they name no option themselves.
std::string withOption(std::string_view message, const std::string& parameter) {
  return parameter.empty() ? std::string(message) : std::format("{} ({})", message, optionName(parameter));
}

std::string describe(const ParameterError& error) {
  const std::string message = withOption(error.what(), error.parameter());
  return error.place() ? message + '\n' + pointAt(*error.place()) : message;
}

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

/// The reader's messages name the file already; those of an analysis do not.
project::Result analyse(const Executor& executor, const Dataset& data, const Request& request) {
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

void run(const Request& request, const std::stop_token& stop, const std::shared_ptr<ProgressBar>& bar) {
  const Executor executor =
      project::makeExecutor(request.backend).watched(stop, [bar](std::string_view stage, double fraction) {
        bar->show(stage, fraction);
      });

  project::validate(project::findAnalysis(request.step.analysis).fields, request.step.parameters);
  const auto contents = project::Evaluator().load(executor, request.source);
  bar->clear();
  for (const io::Note& note : contents->notes) {
    std::cerr << "warplens-cli: note: " << withOption(note.text, note.parameter) << '\n';
  }
  checkOutputNames(request, kindOf(contents->data));
  const project::Result result = analyse(executor, contents->data, request);
  const io::WriteOptions writing{.guardFormulas = !request.keepFormulas};
  if (request.output) io::writeFile(executor, *request.output, result.makeOutput(executor), writing);
  for (const auto& [id, path] : request.extras)
    io::writeFile(executor, path, result.extras.at(id)(executor), writing);
  bar->clear();
  for (const std::string& parameter : result.unused) {
    if (request.step.parameters.contains(parameter))
      std::cerr << "warplens-cli: note: " << optionName(parameter) << " has no bearing on this data\n";
  }

  const std::string backend = project::describeBackend(executor.device(), request.backend);
  if (request.json) {
    project::Json report = result.report;
    report["backend"] = project::backendId(executor.device());
    report["device"] = backend;
    std::cout << project::spell(report) << '\n';
  } else {
    printSummary(std::cout, result, backend);
  }
  if (!std::cout.flush()) throw Error("cannot write to standard output");
}

ExitStatus fail(ProgressBar& bar, std::string_view message, ExitStatus status) {
  bar.clear();
  std::cerr << "warplens-cli: " << message << '\n';
  return status;
}

ExitStatus runNamingBadOptions(int argc, const char* const* argv, const std::shared_ptr<ProgressBar>& bar) {
  try {
    const std::stop_token stop = stopOnInterrupt();
    const auto parsed = parseArguments(argc, argv);
    if (const auto* status = std::get_if<ExitStatus>(&parsed)) return *status;
    run(std::get<Request>(parsed), stop, bar);
    return ExitStatus::done;
  } catch (const UsageError& error) {
    return fail(*bar, describe(error), ExitStatus::badUsage);
  } catch (const ParameterError& error) {
    return fail(*bar, describe(error), ExitStatus::failed);
  }
}

ExitStatus runReportingErrors(int argc, const char* const* argv) {
  const auto bar = std::make_shared<ProgressBar>();
  try {
    return runNamingBadOptions(argc, argv, bar);
  } catch (const Cancelled&) {
    return fail(*bar, "interrupted", ExitStatus::interrupted);
  } catch (const std::exception& error) {
    return fail(*bar, error.what(), ExitStatus::failed);
  }
}

}  // namespace
}  // namespace warplens::cli

int main(int argc, char** argv) {
  return static_cast<int>(warplens::cli::runReportingErrors(argc, argv));
}
