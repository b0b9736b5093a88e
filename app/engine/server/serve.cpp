#include "app/engine/server/serve.hpp"

#include "app/engine/server/server.hpp"
#include "app/model/wire/codec.hpp"
#include "app/model/wire/frames.hpp"

namespace warplens::engine {

void serve(int input, int output, const std::function<void(const std::exception_ptr& error)>& ending) {
  std::string buffer;
  const auto nextCommand = [&]() -> std::optional<model::Command> {
    const std::optional<std::string_view> frame = model::readFrame(input, buffer);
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
    ending(std::current_exception());
  }
  configureGpu(settings);

  std::mutex writing;
  const auto send = [&](const model::Event& event) {
    const std::string bytes = model::encode(event);
    const std::scoped_lock lock(writing);
    std::ignore = model::writeFrame(output, bytes);  // If the window has gone, the input ends too.
  };
  Runtime runtime(settings);
  Server server(runtime, settings, send);
  bool hasEnded = false;
  // This thread does nothing else, so the end of the input is noticed whatever the others are doing.
  const std::jthread reader([&] {
    try {
      while (std::optional<model::Command> command = nextCommand()) {
        runtime.loop.post(
            [&server, taken = std::move(*command)]() mutable { server.take(std::move(taken)); });
      }
      ending(nullptr);
      runtime.loop.post([&hasEnded] { hasEnded = true; });
    } catch (const std::exception&) {
      ending(std::current_exception());
    }
  });
  try {
    runtime.loop.runUntil([&] { return hasEnded; });
  } catch (const std::exception&) {
    ending(std::current_exception());
  }
}

}  // namespace warplens::engine
