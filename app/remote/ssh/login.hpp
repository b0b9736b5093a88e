// What a connection to a server asks and tells its user.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace warplens::remote {

struct Question {
  enum class Kind : std::uint8_t {
    secret,        ///< A password, a passphrase or a second factor
    hostKey,       ///< Whether a server that ssh has not seen before is the right one
    confirmation,  ///< Whether a key may be used
    notice,        ///< It needs no answer, as when a security key is to be touched
    copyEngine     ///< Whether the engine is to be copied to the server
  };

  Kind kind = Kind::secret;
  std::string text;
};

/// These are called on the threads of the connection.
struct Login {
  /// Waits for the answer, or until `isWithdrawn` says so. It gives nothing if the user declines.
  std::function<std::optional<std::string>(const Question&, const std::function<bool()>& isWithdrawn)> ask;
  /// The fraction is 0 if it is not known.
  std::function<void(const std::string& stage, double fraction)> report;
  /// Then ssh asks its own questions on the terminal, and not through `ask`.
  bool isOnTerminal = false;
};

}  // namespace warplens::remote
