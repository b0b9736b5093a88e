#pragma once

#include "app/cli/arguments.hpp"
#include "app/cli/terminal.hpp"
#include "app/engine/graph/batch.hpp"

namespace warplens::cli {

/// What a command computes with, and tells the user through.
class Runner {
 public:
  Runner(model::BackendSettings backend, Shards shards, std::stop_token stop, Console& console,
         std::ostream& output)
      : backend_(std::move(backend)),
        shards_(std::move(shards)),
        stop_(std::move(stop)),
        console_(&console),
        output_(&output) {}

  /// `work` is run a second time, on the CPU, if the GPU is lost.
  void compute(const std::function<void(engine::Batch&)>& work);
  [[nodiscard]] const Shards& shards() const { return shards_; }
  [[nodiscard]] const std::stop_token& stop() const { return stop_; }
  /// A line on standard error.
  void tell(std::string_view message) const { console_->tell(message); }
  [[nodiscard]] std::ostream& output() const { return *output_; }

  /// It is that of the last work.
  [[nodiscard]] const std::string& describeBackend() const { return described_; }
  /// With the back end added.
  void printJson(model::Json report) const;

 private:
  model::BackendSettings backend_;
  Shards shards_;
  std::string described_;
  Device device_ = Device::cpu;
  std::stop_token stop_;
  Console* console_;
  std::ostream* output_;
};

ExitStatus analyse(const Request& request, Runner& runner);
ExitStatus replay(const Request& request, Runner& runner);
ExitStatus listDevices(const Request& request, std::ostream& output);

/// Carries the request out in this process, whatever server it names. Every rank runs all of it.
ExitStatus runHere(const Request& request, const std::stop_token& stop, Console& console,
                   std::ostream& output, const Shards& shards = {});

/// Turns whatever `work` throws into a message and a status.
ExitStatus tellingOfErrors(Console& console, const std::function<ExitStatus()>& work);

}  // namespace warplens::cli
