#pragma once

#include <sys/types.h>

#include <future>

#include "app/gui/jobs/worker.hpp"
#include "app/model/wire/messages.hpp"

namespace warplens::gui {

/// It is a running warplens-engine, with the threads that write to it and read from it. Destroying it ends
/// the engine.
class EngineProcess {
 public:
  struct End {
    /// It is -1 if the engine did not exit by itself.
    int status = -1;
    std::string reason;
  };

  /// Both are called on a thread of its own, and `ended` last. Throws Error if the program cannot be started.
  EngineProcess(const std::string& program, std::function<void(model::Event)> received,
                std::function<void(End)> ended);
  EngineProcess(const EngineProcess&) = delete;
  EngineProcess& operator=(const EngineProcess&) = delete;
  ~EngineProcess();

  [[nodiscard]] pid_t pid() const { return pid_; }
  /// It never waits for the engine. Throws Error if the command is too large to send.
  void send(const model::Command& command);

 private:
  class Pipe;

  void spawn(const std::string& program);
  End readToEnd(const std::function<void(model::Event)>& received);

  std::unique_ptr<Pipe> input_;
  std::unique_ptr<Pipe> output_;
  std::unique_ptr<Pipe> errors_;
  pid_t pid_ = 0;
  std::future<void> reader_;
  std::unique_ptr<Worker> writer_;
};

}  // namespace warplens::gui
