#include <gmock/gmock.h>

#include "base/error.hpp"
#include "tests/gui/gate.hpp"
#include "tests/gui/user.hpp"

namespace warplens::test {
namespace {

using gui::Channel;
using gui::Lane;
using testing::ElementsAre;
using testing::IsEmpty;

class Channels : public testing::Test {
 protected:
  Channels() { listenTo(channel); }

  void listenTo(const Channel& one) {
    QObject::connect(&one, &Channel::cancelled, &one, [this] { heard << "cancelled"; });
    QObject::connect(&one, &Channel::failed, &one, [this](const gui::Failure& why) { heard << why.message; });
  }

  /// An answer that starts with "bad" is thrown.
  void ask(Channel& through, const QString& answer) {
    const auto compute = [held = gate, answer](const Executor& executor) {
      held.pass(executor);
      if (answer.startsWith("bad")) throw Error(answer.toStdString());
      return answer;
    };
    through.request("Asking", compute, [this](const QString& shown) { heard << shown; });
  }

  QStringList outcome() {
    waitUntil([this] { return jobs.active().empty(); });
    return heard;
  }

  QStringList heard;
  Gate gate;
  gui::Jobs jobs{"cpu"};
  Channel channel{jobs, Lane::views, Channel::Outdated::finishes};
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
  const BusyLane behind(jobs, Lane::views);
  while (!behind.wasReached()) std::this_thread::yield();
  channel.invalidate();
  ask(channel, "fresh");
  behind.open();
  EXPECT_THAT(outcome(), ElementsAre("fresh"));
}

TEST_F(Channels, StopLongWorkThatIsOutdated) {
  Channel impatient(jobs, Lane::lengthy, Channel::Outdated::finishesIfQuick);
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
    Channel brief(jobs, Lane::views, Channel::Outdated::finishes);
    gate.open();
    ask(brief, "orphan");
  }
  EXPECT_THAT(outcome(), IsEmpty());
}

TEST_F(Channels, OfViewsAreNotHeldUpByLengthyWork) {
  const BusyLane busy(jobs, Lane::lengthy);
  gate.open();
  ask(channel, "quick");
  waitUntil([this] { return !heard.isEmpty(); });
  EXPECT_EQ(jobs.active().size(), 1);
}

}  // namespace
}  // namespace warplens::test
