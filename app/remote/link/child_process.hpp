#pragma once

#include <sys/types.h>

#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace warplens::remote {

/// It closes a file descriptor when it goes.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

/// It is a program with pipes to its input and from its output. Destroying it ends the program.
class ChildProcess {
 public:
  struct Options {
    /// These are such as "NAME=value", and go before this process's own.
    std::vector<std::string> environment;
    /// The program then has no terminal to ask questions on.
    bool hasOwnSession = false;
    /// It is called on a thread of its own with each line of standard error.
    std::function<void(const std::string&)> heard;
  };

  struct End {
    /// It is -1 if a signal ended the program.
    int status = -1;
    int signal = 0;
  };

  /// The program is looked for on the PATH. Throws Error if it cannot be started.
  ChildProcess(const std::vector<std::string>& command, Options options);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  [[nodiscard]] pid_t pid() const { return pid_; }
  [[nodiscard]] int input() const { return input_.get(); }
  [[nodiscard]] int output() const { return output_.get(); }
  void closeInput() { input_ = Descriptor(); }

  /// Any thread may call these two.
  void signal(int number) const;
  [[nodiscard]] bool endsWithin(std::chrono::milliseconds time) const;
  /// Waits until the program has ended, and all that it said has been heard.
  End wait();
  /// Gives the last lines of its standard error.
  [[nodiscard]] std::vector<std::string> lastWords() const;

 private:
  void listen(const std::stop_token& stop);
  void hear(const std::string& line);

  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  pid_t pid_ = 0;
  std::function<void(const std::string&)> heard_;
  mutable std::mutex mutex_;
  std::vector<std::string> lastWords_;
  std::jthread listener_;
};

/// Runs a program to its end, and gives what it printed. Throws Error if it fails.
std::string outputOf(const std::vector<std::string>& command);

/// Replaces what could steer a terminal. Tabs and the ends of lines stay.
std::string withoutControls(std::string text);

}  // namespace warplens::remote
