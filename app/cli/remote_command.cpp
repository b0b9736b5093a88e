#include "app/cli/remote_command.hpp"

#include <format>
#include <future>
#include <sstream>

#include "app/cli/commands.hpp"
#include "app/engine/server/throttle.hpp"
#include "app/io/basics/replace_file.hpp"
#include "app/model/wire/codec.hpp"
#include "app/remote/link/greeting.hpp"
#include "app/remote/ssh/ssh_connection.hpp"

namespace warplens::cli {
namespace {

remote::Login loginOnTerminal(const Request& request, Console& console) {
  const auto mayCopy = [&request](const remote::Question& question, const auto& /*isWithdrawn*/) {
    if (!request.copiesEngine) throw Error(question.text + "; add --copy-engine to make it");
    return std::optional<std::string>("yes");
  };
  // A bar would be drawn over the questions of ssh, so only the copy gets one.
  const auto report = [&request, &console](const std::string& stage, double fraction) {
    if (fraction > 0) console.showProgress(stage, fraction);
    if (!request.remote.launcher.empty() && stage == remote::waitingForLauncher)
      console.tell("note: waiting for the launcher");
  };
  return {mayCopy, report, true};
}

/// A launcher kills the first shard when another has died, and so leaves it no time to tidy up.
void removePartFilesOf(int pid, const Request& request) {
  if (request.output) io::removePartFilesOf(pid, *request.output);
  for (const auto& [id, path] : request.extras) io::removePartFilesOf(pid, path);
}

class LinkedConsole : public Console {
 public:
  LinkedConsole(remote::Transport& client, std::stop_token stop) : client_(&client), stop_(std::move(stop)) {}

  // Work is stopped only if the client seems to have gone, which must not pass for the user's Ctrl+C.
  void send(const model::InvocationEvent& event) {
    if (!stop_.stop_requested()) client_->send(model::encodeInvocationEvent(event));
  }
  void showProgress(std::string_view stage, double fraction) override {
    if (throttle_.lets()) send(model::Progress{.stage = std::string(stage), .fraction = fraction});
  }
  void clearProgress() override {}
  void tell(std::string_view message) override { send(model::Told{std::string(message)}); }

 private:
  remote::Transport* client_;
  std::stop_token stop_;
  engine::Throttle throttle_;
};

ExitStatus runInvocation(const model::Invocation& invocation, const std::stop_token& stop, Console& console,
                         std::ostream& output, const Shards& shards) {
  auto request = std::get<Request>(parseArguments(invocation.arguments));
  request.projectText = invocation.project;
  ExitStatus status{};
  shards.together([&] { status = runHere(request, stop, console, output, shards); });
  return status;
}

}  // namespace

ExitStatus runOnServer(const Request& request, std::span<const std::string> arguments,
                       const std::stop_token& stop, Console& console, std::ostream& output) {
  const model::Invocation invocation{{arguments.begin(), arguments.end()},
                                     model::textOfRemoteProject(request.projectFile)};
  const auto connection =
      remote::connectTo(request.remote, remote::forCommandOption, loginOnTerminal(request, console));
  const std::stop_callback aborting(stop, [&] { connection->abort(); });
  const int pid = connection->open();
  connection->transport().sendInBackground(0, model::encode(invocation));

  std::optional<model::InvocationEnd> result;
  const remote::EngineEnd end = connection->receiveAll([&](std::string_view message) {
    model::InvocationEvent event = model::decodeInvocationEvent(message);
    if (const auto* progress = std::get_if<model::Progress>(&event)) {
      console.showProgress(remote::withoutControls(progress->stage),
                           progress->fraction > 0 ? progress->fraction : 0);
    } else if (const auto* told = std::get_if<model::Told>(&event)) {
      console.tell(remote::withoutControls(told->message));
    } else {
      result = std::get<model::InvocationEnd>(std::move(event));
      connection->close();
    }
  });
  if (!result && request.remote.host.empty()) removePartFilesOf(pid, request);
  if (!result && stop.stop_requested()) throw Cancelled{};
  if (!result) {
    throw Error(end.kind == remote::EngineEnd::Kind::linkLost
                    ? end.reason + "; check the network, and run the command again"
                    : std::format("the engine on {} stopped, because {}", request.remote.name(), end.reason));
  }
  console.clearProgress();
  output << remote::withoutControls(result->output);
  return static_cast<ExitStatus>(result->status);
}

void serveCommand(remote::Transport& client, const engine::Ending& ending, const Shards& shards) {
  const std::optional<std::string_view> first = client.receive();
  if (!first) return;
  const std::jthread command([&client, &shards,
                              invocation = model::decodeInvocation(*first)](const std::stop_token& stop) {
    LinkedConsole console(client, stop);
    std::ostringstream output;
    const ExitStatus status =
        tellingOfErrors(console, [&] { return runInvocation(invocation, stop, console, output, shards); });
    tellingOfErrors(console, [&] {
      console.send(model::InvocationEnd{static_cast<std::uint8_t>(status), std::move(output).str()});
      return status;
    });
  });
  ending.follow([&] {
    while (client.receive()) {
    }
  });
}

}  // namespace warplens::cli
