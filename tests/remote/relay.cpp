// warplens-relay FOLDER COMMAND...: joins its input and output to the command's, as a network would. Files in
// the folder say what kind of network that is:
//
//   shape   has the round trip in milliseconds, and the rate in Mbit/s
//   cut     ends the connection, and refuses new ones
//   silent  lets nothing through, and tells neither end that the other has gone
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <deque>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "app/remote/link/connection.hpp"

namespace warplens::test {
namespace {

using Clock = std::chrono::steady_clock;

/// It is one direction. Its queue has no limit but ssh's own window.
class Line {
 public:
  Line(int from, int to) : from_(from), to_(to) {}

  void setShape(double roundTripMilliseconds, double megabits) {
    const std::scoped_lock lock(mutex_);
    delay_ = std::chrono::duration<double, std::milli>(roundTripMilliseconds / 2);
    secondsPerByte_ = 8 / (megabits * 1e6);
  }

  void readToEnd(const std::atomic<bool>& isSilent) {
    std::array<char, 8192> block{};
    for (ssize_t count = 1; count > 0;) {
      count = std::max<ssize_t>(0, read(from_, block.data(), block.size()));
      const std::scoped_lock lock(mutex_);
      free_ = std::max(free_, Clock::now()) + ticksOf(static_cast<double>(count) * secondsPerByte_);
      if (isSilent && count > 0) continue;
      packets_.emplace_back(free_ + ticksOf(delay_.count()), std::string(block.data(), count));
      arrived_.notify_one();
    }
  }

  void writeToEnd() {
    for (const remote::Stream stream(-1, to_);;) {
      std::unique_lock lock(mutex_);
      arrived_.wait(lock, [this] { return !packets_.empty(); });
      const auto [due, bytes] = std::move(packets_.front());
      packets_.pop_front();
      lock.unlock();
      std::this_thread::sleep_until(due);
      if (bytes.empty() || !stream.write(bytes)) break;
    }
    hasEnded_ = true;
  }

  [[nodiscard]] bool hasEnded() const { return hasEnded_; }

 private:
  static Clock::duration ticksOf(double seconds) {
    return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
  }

  int from_;
  int to_;
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<std::pair<Clock::time_point, std::string>> packets_;
  std::chrono::duration<double> delay_{};
  double secondsPerByte_ = 0;
  Clock::time_point free_;
  std::atomic<bool> hasEnded_ = false;
};

[[noreturn]] void relay(const std::filesystem::path& folder, const std::vector<std::string>& command) {
  if (exists(folder / "cut")) throw Error("connect: Network is unreachable");
  std::signal(SIGHUP, SIG_IGN);  // ssh sends it on leaving, which the server is not to hear of by this way.
  const remote::ChildProcess server(command, {.hasOwnSession = true});
  std::array<Line, 2> lines{{{STDIN_FILENO, server.input()}, {server.output(), STDOUT_FILENO}}};
  std::atomic<bool> isSilent = false;
  const auto followFolder = [&] {
    double roundTrip = 0;
    double megabits = infinity;
    std::ifstream(folder / "shape") >> roundTrip >> megabits;
    for (Line& line : lines) line.setShape(roundTrip, megabits);
  };
  followFolder();
  for (Line& line : lines) {
    std::thread(&Line::readToEnd, &line, std::cref(isSilent)).detach();
    std::thread(&Line::writeToEnd, &line).detach();
  }
  while (!exists(folder / "cut") &&
         (isSilent ? exists(folder / "silent") : std::ranges::none_of(lines, &Line::hasEnded))) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    followFolder();
    isSilent = isSilent || exists(folder / "silent");
  }
  std::_Exit(0);
}

}  // namespace
}  // namespace warplens::test

int main(int argc, char** argv) {
  try {
    if (argc > 2) warplens::test::relay(argv[1], {argv + 2, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "warplens-relay: " << error.what() << '\n';
  }
  return 1;
}
