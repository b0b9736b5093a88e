#pragma once

#include "app/model/field.hpp"

namespace warplens::model {

/// It says where the engine runs, and what starts it.
struct Remote {
  /// It is as ssh takes it, such as "ada@gpu1". It is empty for this computer.
  std::string host;
  /// This command gets the engine's command line as its last arguments. It is empty for none.
  std::string launcher;
  /// So many ranks of MPI share the data. With more than one, the launcher starts those.
  int shards = 1;

  static constexpr int mostShards = 1024;

  /// Takes values of the fields below. Throws UsageError.
  static Remote from(const Json& values);

  /// The work may be done on another machine.
  [[nodiscard]] bool isElsewhere() const { return !host.empty() || !launcher.empty(); }
  /// Otherwise the engine is simply a child process.
  [[nodiscard]] bool isUsed() const { return isElsewhere() || shards > 1; }
  /// Gives what a message calls the machine.
  [[nodiscard]] std::string name() const { return host.empty() ? "this computer" : host; }

  bool operator==(const Remote&) const = default;
};

/// These are "remote", "shards" and "launcher".
std::span<const Field> remoteFields();

/// Throws UsageError if ssh, or a ProxyCommand that it runs, could take the host for anything but a name.
void requirePlain(const Remote& remote);

}  // namespace warplens::model
