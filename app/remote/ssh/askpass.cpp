#include "app/remote/ssh/askpass.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <format>

#include "app/io/basics/errors.hpp"
#include "app/remote/link/connection.hpp"

namespace warplens::remote {
namespace {

constexpr const char* folderVariable = "WARPLENS_ASKPASS_FOLDER";

/// A socket's path may have only 107 bytes, so it goes by the descriptor of its folder.
Descriptor openSocketIn(const std::filesystem::path& folder, int (*attach)(int, const sockaddr*, socklen_t)) {
  const Descriptor place(open(folder.c_str(), O_PATH | O_CLOEXEC));
  sockaddr_un address{.sun_family = AF_UNIX};
  std::format("/proc/self/fd/{}/socket", place.get()).copy(address.sun_path, sizeof(address.sun_path) - 1);
  Descriptor made(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (attach(made.get(), reinterpret_cast<const sockaddr*>(&address), sizeof(address)) != 0) {
    throw Error(std::format("cannot use a socket in {}: {}", folder.string(),
                            std::generic_category().message(errno)));
  }
  return made;
}

Question::Kind kindOfPrompt(std::string_view hint, std::string_view prompt) {
  if (hint == "confirm") return Question::Kind::confirmation;
  if (hint == "none") return Question::Kind::notice;
  return prompt.find("(yes/no") != std::string_view::npos ? Question::Kind::hostKey : Question::Kind::secret;
}

bool hasHungUp(int client) {
  pollfd watched{client, POLLIN, 0};
  return poll(&watched, 1, 0) > 0;
}

}  // namespace

Askpass::Askpass(decltype(Login::ask) ask, std::function<void()> declined)
    : ask_(std::move(ask)),
      declined_(std::move(declined)),
      folder_(io::makePrivateFolder("warplens-login-")),
      listening_(openSocketIn(folder_.path(), bind)) {
  listen(listening_.get(), 4);
  server_ = std::jthread(std::bind_front(&Askpass::serve, this));
}

Askpass::~Askpass() {
  server_.request_stop();
  shutdown(listening_.get(), SHUT_RDWR);
}

std::vector<std::string> Askpass::environment() const {
  return {"SSH_ASKPASS=" + programBeside("warplens-askpass").native(), "SSH_ASKPASS_REQUIRE=force",
          std::format("{}={}", folderVariable, folder_.path().native())};
}

void Askpass::serve(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    pollfd watched{listening_.get(), POLLIN, 0};
    if (poll(&watched, 1, 100) <= 0 || stop.stop_requested()) continue;
    const Descriptor client(accept4(listening_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    if (client.get() >= 0) answer(client.get(), stop);
  }
}

void Askpass::answer(int client, const std::stop_token& stop) {
  constexpr std::size_t longest = 2000;
  const Stream stream(client, client, stop);
  const std::optional<std::string> hint = stream.readLine(longest);
  std::optional<std::string> prompt = stream.readLine(longest);
  if (!hint || !prompt) return;
  std::ranges::replace(*prompt, '\0', '\n');
  const auto isWithdrawn = [&] { return stop.stop_requested() || hasHungUp(client); };
  if (const std::optional<std::string> given =
          ask_({kindOfPrompt(*hint, *prompt), withoutControls(*prompt)}, isWithdrawn)) {
    std::ignore = stream.write(*given + '\n');
  } else if (!isWithdrawn()) {
    declined_();
  }
}

std::optional<std::string> askWindow(const std::string& prompt) {
  const char* folder = secure_getenv(folderVariable);
  const char* hint = secure_getenv("SSH_ASKPASS_PROMPT");
  if (folder == nullptr) throw Error("this program asks the window of WarpLens for ssh, which starts it");
  const Descriptor window = openSocketIn(folder, connect);
  const Stream stream(window.get(), window.get());
  std::string line = prompt;
  std::ranges::replace(line, '\n', '\0');
  constexpr std::size_t longest = 1023;  // ssh takes no more.
  return stream.write(std::format("{}\n{}\n", hint != nullptr ? hint : "", line)) ? stream.readLine(longest)
                                                                                  : std::nullopt;
}

}  // namespace warplens::remote
