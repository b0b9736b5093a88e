#include <iostream>

#include "app/cli/commands.hpp"

namespace warplens::cli {

void Runner::compute(const std::function<void(engine::Batch&)>& work) {
  const auto inBatch = [&](const model::BackendSettings& settings) {
    engine::Batch batch(settings, stop_, [bar = bar_](std::string_view stage, double fraction) {
      bar->show(stage, fraction);
    });
    work(batch);
    device_ = batch.executor().device();
    described_ = engine::describeBackend(settings, device_);
  };
  engine::runOrFallBack(backend_, inBatch, [this](const std::string& loss) { tell("note: " + loss); });
  bar_->clear();
}

void Runner::tell(std::string_view message) const {
  bar_->clear();
  std::cerr << "warplens-cli: " << message << '\n';
}

void Runner::printJson(model::Json report) const {
  report["backend"] = device_ == Device::cuda ? "cuda" : "cpu";
  report["device"] = describeBackend();
  std::cout << model::toString(report) << '\n';
}

}  // namespace warplens::cli
