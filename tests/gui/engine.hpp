// What a test does to the engine of a window.
#pragma once

#include <csignal>
#include <optional>

#include "app/gui/jobs/channel.hpp"
#include "tests/gui/user.hpp"

namespace warplens::test {

/// With WARPLENS_TEST_HOST, the tests' engines run on that server.
inline model::Remote remoteOfTests() {
  return {qEnvironmentVariable("WARPLENS_TEST_HOST").toStdString(),
          {},
          std::max(1, qEnvironmentVariableIntValue("WARPLENS_TEST_SHARDS"))};
}

/// A script that stands in for the engine starts with this.
inline constexpr const char* greetIfLinked = R"({ [ -z "$1" ] || printf '\n#warplens started %d\n' $$; })";

/// Runs the event loop until the answer comes. Throws Error if the query fails.
template <class Query>
Query::Answer askEngine(gui::Jobs& jobs, Query query) {
  gui::Channel channel(jobs);
  std::variant<model::Failure, typename Query::Answer> outcome;
  QObject::connect(&channel, &gui::Channel::failed,
                   [&](const model::Failure& failure) { outcome = failure; });
  channel.ask("Asking", std::move(query), [&](Query::Answer found) { outcome = std::move(found); });
  waitUntil([&] { return !channel.isBusy(); });
  if (const auto* failure = std::get_if<model::Failure>(&outcome)) throw Error(failure->message);
  return std::get<1>(outcome);
}

/// Sends the engine a signal, and tells whether there was one to send it to.
inline bool signalEngine(gui::Jobs& jobs, int number) {
  if (jobs.engine().remote().isUsed())
    waitUntil([&] { return jobs.engine().link().phase != gui::LinkState::Phase::connecting; });
  const pid_t pid = jobs.engine().processId();
  return pid != 0 && kill(pid, number) == 0;
}

/// It holds back all of the engine's work while it lives, so that no test depends on timing.
class EnginePause {
 public:
  explicit EnginePause(gui::Jobs& jobs)
      : paused_(signalEngine(jobs, SIGSTOP) ? jobs.engine().processId() : 0) {}
  EnginePause(const EnginePause&) = delete;
  EnginePause& operator=(const EnginePause&) = delete;
  ~EnginePause() {
    if (paused_ != 0) kill(paused_, SIGCONT);
  }

 private:
  /// The window may have another engine by the end, and this one would then stay frozen for good.
  pid_t paused_;
};

}  // namespace warplens::test
