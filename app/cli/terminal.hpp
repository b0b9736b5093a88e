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

/// A command tells the user through this, from any thread, of all but its result.
class Console {
 public:
  Console() = default;
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  virtual ~Console() = default;

  virtual void showProgress(std::string_view stage, double fraction) = 0;
  virtual void clearProgress() = 0;
  virtual void tell(std::string_view message) = 0;
};

/// It writes to standard error. If that is a terminal, work that has lasted a while gets a progress bar. Work
/// that will take minutes also gets a note, wherever standard error goes.
class Terminal : public Console {
 public:
  void showProgress(std::string_view stage, double fraction) override;
  void clearProgress() override;
  void tell(std::string_view message) override;

 private:
  static constexpr std::chrono::milliseconds interval{200};

  std::mutex mutex_;
  std::chrono::steady_clock::time_point nextDrawing_ = std::chrono::steady_clock::now() + interval;
  bool drawn_ = false;
  model::Forecast forecast_;
  bool hasForetold_ = false;
};

}  // namespace warplens::cli
