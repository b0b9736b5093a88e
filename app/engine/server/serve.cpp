#include "app/engine/server/serve.hpp"

#include "app/engine/runtime/machine_share.hpp"
#include "app/engine/server/server.hpp"
#include "app/model/wire/codec.hpp"

namespace warplens::engine {
namespace {

bool hasBulkyAnswer(const model::Reply& reply) {
  const auto* answer = std::get_if<model::Answer>(&reply.outcome);
  const auto isBulky = []<class Query>(const model::AnswerTo<Query>& /*one*/) {
    return model::HasBulkyAnswer<Query>;
  };
  return answer != nullptr && std::visit(isBulky, *answer);
}

void sendTo(remote::Transport& window, const model::Event& event) {
  if (const auto* reply = std::get_if<model::Reply>(&event); reply != nullptr && hasBulkyAnswer(*reply)) {
    window.sendInBackground(static_cast<std::uint64_t>(reply->id), model::encode(event));
  } else {
    window.send(model::encode(event));
  }
}

/// An answer that is still on its way over a slow link need not go on.
void withdrawIfCancelled(remote::Transport& window, const model::Command& command) {
  const auto* cancel = std::get_if<model::Cancel>(&command);
  if (cancel != nullptr && window.withdraw(static_cast<std::uint64_t>(cancel->id)))
    sendTo(window, model::Reply{cancel->id, model::QueryCancelled{}});
}

}  // namespace

void Ending::follow(const std::function<void()>& receive) const {
  try {
    receive();
    left(nullptr);
  } catch (const remote::Broken& reason) {
    left(&reason);
  } catch (const std::exception&) {
    failed(std::current_exception());
  }
}

void serve(remote::Transport& window, const Ending& ending, const Shards& shards) {
  const auto nextCommand = [&]() -> std::optional<model::Command> {
    const std::optional<std::string_view> frame = window.receive();
    return frame ? std::optional(model::decodeCommand(*frame)) : std::nullopt;
  };
  model::BackendSettings settings;
  try {
    const std::optional<model::Command> first = nextCommand();
    if (!first) return;
    if (!std::holds_alternative<model::BackendSettings>(*first))
      throw Error("the first message must be the settings");
    settings = std::get<model::BackendSettings>(*first);
  } catch (const Error&) {
    ending.failed(std::current_exception());
  }
  settings = shareGpus(settings, shards);
  configureGpu(settings);

  Runtime runtime(settings, shards);
  Server server(runtime, settings, [&](const model::Event& event) {
    if (shards.isFirst()) sendTo(window, event);
  });
  bool hasEnded = false;
  // This thread does nothing else, so the end of the input is noticed whatever the others are doing.
  const std::jthread reader([&] {
    ending.follow([&] {
      while (std::optional<model::Command> command = nextCommand()) {
        withdrawIfCancelled(window, *command);
        runtime.loop.post([&server, taken = std::move(*command)]() mutable { server.take(std::move(taken)); },
                          EventLoop::Source::window);
      }
    });
    runtime.loop.post([&hasEnded] { hasEnded = true; }, EventLoop::Source::window);
  });
  try {
    runtime.loop.runUntil([&] { return hasEnded; });
  } catch (const std::exception&) {
    ending.failed(std::current_exception());
  }
}

}  // namespace warplens::engine
