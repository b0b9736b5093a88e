// ssh runs the program that SSH_ASKPASS names for each of its questions. Ours passes them on to the window.
#pragma once

#include "app/io/basics/replace_file.hpp"
#include "app/remote/link/child_process.hpp"
#include "app/remote/ssh/login.hpp"

namespace warplens::remote {

/// It takes the questions on a socket in a folder that only the user can enter. No answer touches a file.
class Askpass {
 public:
  /// `declined` is to end ssh, which would otherwise try an empty password. Throws Error.
  Askpass(decltype(Login::ask) ask, std::function<void()> declined);
  Askpass(const Askpass&) = delete;
  Askpass& operator=(const Askpass&) = delete;
  ~Askpass();

  /// These variables lead ssh here.
  [[nodiscard]] std::vector<std::string> environment() const;

 private:
  void serve(const std::stop_token& stop);
  void answer(int client, const std::stop_token& stop);

  decltype(Login::ask) ask_;
  std::function<void()> declined_;
  io::PartFile folder_;
  Descriptor listening_;
  std::jthread server_;
};

/// It is the whole of warplens-askpass. Gives nothing if the user declines or the window has gone.
std::optional<std::string> askWindow(const std::string& prompt);

}  // namespace warplens::remote
