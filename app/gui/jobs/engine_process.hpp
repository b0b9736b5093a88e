#pragma once

#include <future>

#include "app/gui/jobs/worker.hpp"
#include "app/model/remote.hpp"
#include "app/model/wire/messages.hpp"
#include "app/remote/link/connection.hpp"
#include "app/remote/ssh/login.hpp"

namespace warplens::gui {

/// It is a running warplens-engine, here or on a server, with the threads that write to it and read from it.
/// Destroying it ends the engine.
class EngineProcess {
 public:
  using End = remote::EngineEnd;

  /// These are called on threads of its own, and `ended` last.
  struct Listener {
    remote::Login login;
    std::function<void()> started;
    /// It also gets the bytes that the event took on a network. The engine is ended if too many events are
    /// held.
    std::function<void(const std::shared_ptr<model::Event>&, Index bytes)> received;
    std::function<void(End)> ended;
  };

  /// Throws Error if the program, or ssh, cannot be started.
  EngineProcess(const model::Remote& where, Listener listener);
  EngineProcess(const EngineProcess&) = delete;
  EngineProcess& operator=(const EngineProcess&) = delete;
  ~EngineProcess();

  /// It is the id on the engine's own machine, and is 0 until that has started it.
  [[nodiscard]] int pid() const { return pid_; }
  [[nodiscard]] remote::Traffic traffic() const;

  /// It never waits for the engine, not even for its start. Throws Error if the command is too large to send.
  void send(const model::Command& command);
  /// Its end is reported as usual.
  void kill() { connection_->abort(); }

 private:
  End run(const Listener& listener, std::promise<bool> opening);

  std::unique_ptr<remote::Connection> connection_;
  std::atomic<int> pid_ = 0;
  std::shared_future<bool> isOpen_;
  std::future<void> reader_;
  std::unique_ptr<Worker> writer_;
};

}  // namespace warplens::gui
