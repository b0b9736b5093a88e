// What the command line shows to a person.
#pragma once

#include <chrono>
#include <mutex>
#include <ostream>
#include <string_view>

#include "app/analyses/analysis.hpp"
#include "app/model/forecast.hpp"
#include "base/error.hpp"

namespace warplens::cli {

void printAligned(std::ostream& out, model::TextGrid grid);
void printSummary(std::ostream& out, const analyses::Result& result, const std::string& backend);

/// Messages are shared with the window, so they name no option themselves.
std::string withOption(std::string_view message, const std::string& parameter);

/// Two lines: the text, and carets under the place.
std::string pointAt(const TextPlace& place);

/// One line on standard error, if that is a terminal, once the work has lasted a while. Work that will take
/// minutes also gets a note, wherever standard error goes.
class ProgressBar {
 public:
  void show(std::string_view stage, double fraction);
  void clear();

 private:
  static constexpr std::chrono::milliseconds interval{200};

  std::mutex mutex_;
  std::chrono::steady_clock::time_point nextDrawing_ = std::chrono::steady_clock::now() + interval;
  bool drawn_ = false;
  model::Forecast forecast_;
  bool hasForetold_ = false;
};

}  // namespace warplens::cli
