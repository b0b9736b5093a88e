#pragma once

#include <filesystem>
#include <memory>

#include "app/remote/link/child_process.hpp"
#include "app/remote/link/transport.hpp"

namespace warplens::remote {

/// Gives the program of that name that lies beside the running one.
std::filesystem::path programBeside(const std::string& name);
/// Gives this computer's engine, unless WARPLENS_ENGINE names another.
std::string engineProgram();

struct EngineEnd {
  enum class Kind : std::uint8_t {
    stopped,   ///< The engine has ended
    linkLost,  ///< It cannot be reached any more
    notStarted
  };

  Kind kind = Kind::stopped;
  /// It is -1 if the engine did not exit by itself.
  int status = -1;
  std::string reason;
};

/// It is the way to one running engine. Destroying it ends that engine.
class Connection {
 public:
  Connection() = default;
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection() = default;

  /// Waits until the engine runs, and gives its process id on its own machine. Throws Cancelled, or Error
  /// with what the user can do.
  virtual int open() = 0;
  /// It may be used once the connection is open.
  [[nodiscard]] virtual Transport& transport() = 0;
  /// Gives each message to `take`, until the engine has ended or `take` has thrown.
  virtual EngineEnd receiveAll(const std::function<void(std::string_view)>& take) = 0;

  /// Lets the engine tidy up and end. Nothing may be sent after this.
  virtual void close() = 0;
  /// It is how long that is worth waiting for.
  [[nodiscard]] virtual std::chrono::milliseconds timeToClose() const = 0;
  /// Ends whatever is being waited for. Any thread may call it.
  virtual void abort() = 0;
};

/// The engine is a child process. Throws Error if it cannot be started.
std::unique_ptr<Connection> startLocalEngine();

/// Gives the reason that the engine gave for its end, else `damage`, else what its exit tells.
std::string reasonOfEnd(const ChildProcess& child, ChildProcess::End end, const std::string& damage);

/// Passes a line of a child's standard error on to this process's.
void forwardError(const std::string& line);

}  // namespace warplens::remote
