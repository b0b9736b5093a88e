#include "app/gui/jobs/engine_process.hpp"

#include "app/model/wire/codec.hpp"
#include "app/remote/link/greeting.hpp"
#include "app/remote/ssh/ssh_connection.hpp"

namespace warplens::gui {
namespace {

/// The backlog counts the events that the window has yet to handle. A working engine waits for questions and
/// acknowledgements, and so never comes near the limit.
class Backlog {
 public:
  std::shared_ptr<model::Event> admit(std::string_view message) {
    constexpr std::uint64_t leastBytes = 16 << 10;
    const std::uint64_t size = std::max(message.size(), leastBytes);
    *bytes_ += size;
    if (*bytes_ > remote::mostFrameBytes) throw Error("it sent far more than it was asked for");
    auto event = std::make_shared<model::Event>(model::decodeEvent(message));
    return {event.get(), [event, size, bytes = bytes_](model::Event* /*held*/) { *bytes -= size; }};
  }

 private:
  std::shared_ptr<std::atomic<std::uint64_t>> bytes_ = std::make_shared<std::atomic<std::uint64_t>>(0);
};

}  // namespace

EngineProcess::EngineProcess(const model::Remote& where, Listener listener)
    : connection_(where.isUsed() ? remote::connectTo(where, remote::forWindowOption, listener.login)
                                 : remote::startLocalEngine()),
      pid_(where.isUsed() ? 0 : connection_->open()),
      writer_(std::make_unique<Worker>()) {
  std::promise<bool> opening;
  isOpen_ = opening.get_future();
  reader_ = std::async(std::launch::async,
                       [this, listener = std::move(listener), opening = std::move(opening)]() mutable {
                         listener.ended(run(listener, std::move(opening)));
                       });
}

EngineProcess::~EngineProcess() {
  writer_->post([this] { connection_->close(); });
  if (pid_ == 0 || reader_.wait_for(connection_->timeToClose()) == std::future_status::timeout) kill();
  reader_.wait();
  writer_.reset();
}

EngineProcess::End EngineProcess::run(const Listener& listener, std::promise<bool> opening) {
  try {
    pid_ = connection_->open();
  } catch (const Cancelled&) {
    opening.set_value(false);
    return {End::Kind::notStarted};
  } catch (const std::exception& error) {
    opening.set_value(false);
    return {.kind = End::Kind::notStarted, .reason = error.what()};
  }
  opening.set_value(true);
  listener.started();
  Backlog backlog;
  return connection_->receiveAll([&](std::string_view message) {
    listener.received(backlog.admit(message), traffic().latestMessageBytes);
  });
}

remote::Traffic EngineProcess::traffic() const {
  return pid_ != 0 ? connection_->transport().traffic() : remote::Traffic();
}

void EngineProcess::send(const model::Command& command) {
  std::string bytes = model::encode(command);
  remote::requireWithinLimit(bytes.size());
  const auto* ask = std::get_if<model::Ask>(&command);
  const bool isBulky = ask != nullptr && std::holds_alternative<model::WriteChunkQuery>(ask->query);
  writer_->post([this, isBulky, bytes = std::move(bytes)] {
    if (!isOpen_.get()) return;
    try {
      constexpr std::size_t mostAtOnce = 64 << 10;
      remote::Transport& transport = connection_->transport();
      if (isBulky) {
        transport.sendInBackground(0, bytes);
      } else {
        bytes.size() > mostAtOnce ? transport.sendPaced(bytes) : transport.send(bytes);
      }
    } catch (const Error&) {
      kill();  // The engine must not go on without this command.
    }
  });
}

}  // namespace warplens::gui
