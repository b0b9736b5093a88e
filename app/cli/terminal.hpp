// What the command line shows to a person.
#pragma once

#include <chrono>
#include <mutex>
#include <ostream>
#include <string_view>

#include "app/project/result.hpp"
#include "compute/core/error.hpp"

namespace warplens::cli {

void printSummary(std::ostream& out, const project::Result& result, const std::string& backend);

/// Two lines: the text, and carets under the place.
std::string pointAt(const TextPlace& place);

/// One line on standard error, if that is a terminal, once the work has lasted a while.
class ProgressBar {
 public:
  void show(std::string_view stage, double fraction);
  void clear();

 private:
  static constexpr std::chrono::milliseconds interval{200};

  std::mutex mutex_;
  std::chrono::steady_clock::time_point nextDrawing_ = std::chrono::steady_clock::now() + interval;
  bool drawn_ = false;
};

}  // namespace warplens::cli
