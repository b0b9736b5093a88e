#include "app/cli/commands.hpp"
#include "app/engine/runtime/machine_share.hpp"
#include "app/remote/ssh/ssh_connection.hpp"
#include "base/format.hpp"
#include "compute/backend/gpu.hpp"

namespace warplens::cli {

void Runner::compute(const std::function<void(engine::Batch&)>& work) {
  const auto inBatch = [&](const model::BackendSettings& settings) {
    shards_.together([&] {
      engine::Batch batch(settings, stop_, std::bind_front(&Console::showProgress, console_), shards_);
      work(batch);
      device_ = batch.executor().device();
      described_ = engine::describeBackend(settings, batch.executor());
    });
  };
  engine::runOrFallBack(backend_, inBatch, [this](const std::string& loss) { tell("note: " + loss); });
  if (!shards_.isAlone()) described_ += "; they exchanged " + formatBytes(shards_.sum(Shards::bytesSent()));
  console_->clearProgress();
}

void Runner::printJson(model::Json report) const {
  report["backend"] = device_ == Device::cuda ? "cuda" : "cpu";
  report["device"] = describeBackend();
  output() << model::toString(report) << '\n';
}

ExitStatus runHere(const Request& request, const std::stop_token& stop, Console& console,
                   std::ostream& output, const Shards& shards) {
  const model::BackendSettings backend = engine::shareGpus(request.backend, shards);
  engine::configureGpu(backend);
  // Whoever goes to a server or through a launcher expects a GPU.
  const bool expectsGpu = request.remote.isElsewhere() && backend.backend == "auto";
  if (expectsGpu && request.command != Request::Command::listDevices && !cuda::gpu().usable())
    console.tell("note: " + remote::adviceWithoutGpu(request.remote, cuda::gpu().problem));
  Runner runner(backend, shards, stop, console, output);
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
