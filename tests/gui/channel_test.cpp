#include <gmock/gmock.h>

#include <future>

#include "base/error.hpp"
#include "tests/gui/engine.hpp"
#include "tests/gui/user.hpp"

namespace warplens::test {
namespace {

using gui::Channel;

using testing::ElementsAre;
using testing::IsEmpty;

/// It holds work back until it is opened or the work is stopped, so that no test depends on timing.
class Gate {
 public:
  void open() const { opening_->set_value(); }

  void pass(const std::stop_token& stop) const {
    while (opened_.wait_for(std::chrono::milliseconds(1)) == std::future_status::timeout) {
      if (stop.stop_requested()) throw Cancelled();
    }
  }

 private:
  std::shared_ptr<std::promise<void>> opening_ = std::make_shared<std::promise<void>>();
  std::shared_future<void> opened_ = opening_->get_future();
};

class Channels : public testing::Test {
 protected:
  Channels() { listenTo(channel); }

  void listenTo(const Channel& one) {
    QObject::connect(&one, &Channel::cancelled, &one, [this] { heard << "cancelled"; });
    QObject::connect(&one, &Channel::failed, &one,
                     [this](const gui::Failure& why) { heard << QString::fromStdString(why.message); });
  }

  /// An answer that starts with "bad" is thrown.
  void ask(Channel& through, const QString& answer) {
    const auto compute = [held = gate, answer](const std::stop_token& stop) {
      held.pass(stop);
      if (answer.startsWith("bad")) throw Error(answer.toStdString());
      return answer;
    };
    through.run(gui::LocalLane::files, "Asking", compute, [this](const QString& shown) { heard << shown; });
  }

  QStringList outcome() {
    waitUntil([this] { return jobs.active().empty(); });
    return heard;
  }

  QStringList heard;
  Gate gate;
  gui::Jobs jobs{{"cpu"}, remoteOfTests()};
  Channel channel{jobs};
};

TEST_F(Channels, CallAPartOfALongSeriesLasting) {
  channel.beginSeries();
  QTest::qWait(250);
  ask(channel, "part");
  EXPECT_TRUE(jobs.active().front()->isLasting());
  gate.open();
}

TEST_F(Channels, ShowTheRunningRequestAndTheNewestOnly) {
  for (const char* answer : {"first", "second", "third", "last"}) ask(channel, answer);
  gate.open();
  EXPECT_THAT(outcome(), ElementsAre("first", "last"));
}

TEST_F(Channels, DropAFinishedAnswerThatBecameStaleOnItsWay) {
  gate.open();
  ask(channel, "stale");
  // The lane runs in turn, so once this is reached the answer waits in the UI thread's queue.
  std::promise<void> reached;
  Channel behind(jobs);
  behind.run(
      gui::LocalLane::files, "Waiting",
      [&](const std::stop_token& /*stop*/) {
        reached.set_value();
        return 0;
      },
      [](int /*none*/) {});
  reached.get_future().wait();
  channel.invalidate();
  ask(channel, "fresh");

  EXPECT_THAT(outcome(), ElementsAre("fresh"));
}

TEST_F(Channels, StopLongWorkThatIsOutdated) {
  Channel impatient(jobs, Channel::Outdated::finishesIfQuick);
  listenTo(impatient);
  ask(impatient, "never ends");
  gate = {};
  gate.open();
  ask(impatient, "newer");
  EXPECT_THAT(outcome(), ElementsAre("newer"));
}

TEST_F(Channels, ReportOnlyTheLatestFailure) {
  ask(channel, "bad, outdated");
  ask(channel, "bad, latest");
  gate.open();
  EXPECT_THAT(outcome(), ElementsAre("bad, latest"));
}

TEST_F(Channels, TellOfACancelOnceAndNotAsAFailure) {
  ask(channel, "running");
  ask(channel, "waiting");
  jobs.cancelAll();
  EXPECT_THAT(outcome(), ElementsAre("cancelled"));
}

TEST_F(Channels, DeliverNothingOnceGone) {
  {
    Channel brief(jobs);
    gate.open();
    ask(brief, "orphan");
  }
  EXPECT_THAT(outcome(), IsEmpty());
}

TEST_F(Channels, AskANewEngineWhatTheOldOneLeftUnanswered) {
  const EnginePause pause(jobs);
  channel.ask("Asking", model::StatusQuery{}, [this](const model::EngineStatus& status) {
    heard << (status.backend.find("CPU") != std::string::npos ? "CPU" : "other");
  });
  signalEngine(jobs, SIGKILL);
  waitUntil([this] { return !channel.isBusy(); });
  EXPECT_THAT(heard, ElementsAre("CPU"));
}

}  // namespace
}  // namespace warplens::test
