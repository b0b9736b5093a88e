#include "app/cli/commands.hpp"

namespace warplens::cli {

void Runner::compute(const std::function<void(engine::Batch&)>& work) {
  const auto inBatch = [&](const model::BackendSettings& settings) {
    engine::Batch batch(settings, stop_, std::bind_front(&Console::showProgress, console_));
    work(batch);
    device_ = batch.executor().device();
    described_ = engine::describeBackend(settings, device_);
  };
  engine::runOrFallBack(backend_, inBatch, [this](const std::string& loss) { tell("note: " + loss); });
  console_->clearProgress();
}

void Runner::printJson(model::Json report) const {
  report["backend"] = device_ == Device::cuda ? "cuda" : "cpu";
  report["device"] = describeBackend();
  output() << model::toString(report) << '\n';
}

ExitStatus runHere(const Request& request, const std::stop_token& stop, Console& console,
                   std::ostream& output) {
  engine::configureGpu(request.backend);
  Runner runner(request.backend, stop, console, output);
  switch (request.command) {
    case Request::Command::replay: return replay(request, runner);
    case Request::Command::listDevices: return listDevices(request, output);
    case Request::Command::analyse: break;
  }
  return analyse(request, runner);
}

ExitStatus tellingOfErrors(Console& console, const std::function<ExitStatus()>& work) {
  try {
    return work();
  } catch (const Cancelled&) {
    console.tell("interrupted");
    return ExitStatus::interrupted;
  } catch (const ParameterError& error) {
    const std::string message = withOption(error.what(), error.parameter());
    console.tell(error.place() ? message + '\n' + pointAt(*error.place()) : message);
    return dynamic_cast<const UsageError*>(&error) != nullptr ? ExitStatus::badUsage : ExitStatus::failed;
  } catch (const std::exception& error) {
    console.tell(error.what());
    return ExitStatus::failed;
  }
}

}  // namespace warplens::cli
