#include <iostream>

#include "app/cli/commands.hpp"

namespace warplens::cli {

void Runner::compute(const std::function<void(const Executor&)>& work) {
  const auto watched = [&](const Executor& executor) {
    device_ = executor.device();
    work(executor.watched(
        stop_, [bar = bar_](std::string_view stage, double fraction) { bar->show(stage, fraction); }));
  };
  backend_.runOrFallBack(watched, [this](const std::string& loss) { tell("note: " + loss); });
  bar_->clear();
}

void Runner::tell(std::string_view message) const {
  bar_->clear();
  std::cerr << "warplens-cli: " << message << '\n';
}

void Runner::printJson(project::Json report) const {
  report["backend"] = project::backendId(device_);
  report["device"] = describeBackend();
  std::cout << project::spell(report) << '\n';
}

}  // namespace warplens::cli
